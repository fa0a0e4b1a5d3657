from typing import Any

from tavern.keeping import backups
from tavern.server.management.base import DataCommand


class Command(DataCommand):
    help = "Copy everything that Tavern keeps into one file in the backups folder."
    needs_current_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Backed up to {backups.back_up(backups.Occasion.MANUAL)}")
