from typing import Any

from tavern.access import links
from tavern.server import whereabouts
from tavern.server.management.base import DataCommand


class Command(DataCommand):
    help = "Print a new single-use link that signs in the owner as GM."

    def handle(self, *args: Any, **options: Any) -> None:
        origin, _ = whereabouts.recall()
        self.stdout.write(f"GM link: {origin}{links.issue(links.owner())}")
