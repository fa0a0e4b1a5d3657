from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from tavern.keeping import backups
from tavern.keeping.restoring import restore
from tavern.server.management.base import DataCommand


class Command(DataCommand):
    help = "Replace everything with a backup, after saving what is there now."
    # A damaged database, or one from a newer Tavern, is just what a restore is for.
    needs_current_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a path, or a name in the backups folder")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        backups.database_file()
        path = next(filter(Path.is_file, [file.expanduser(), backups.folder() / file]), None)
        if path is None:
            raise CommandError(f"There is no file {file}, here or in {backups.folder()}.")
        replaced = restore(path)
        self.stdout.write(f"Restored {path}")
        if replaced:
            self.stdout.write(f"What it replaced is saved as {replaced}")
