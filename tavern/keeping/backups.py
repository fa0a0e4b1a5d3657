"""Copies of the whole database. Pictures are rows in it, so one file holds everything."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from tavern.play.refusal import Refusal
from tavern.tables.actions.story import EndSession
from tavern.tables.models import Entry
from tavern.tables.models.fields import new_id

#: Of each occasion, so that an evening of restarts cannot push out a campaign's sessions.
MOST_KEPT = 10
BUSY_SECONDS = 20
ABANDONED_SECONDS = 24 * 60 * 60

ON_POSTGRESQL = (
    "Tavern backs up and restores only its own SQLite database. With DATABASE_URL set, use "
    "pg_dump and pg_restore, or keep single tables with “tavern export”."
)

logger = logging.getLogger(__name__)


class Occasion(StrEnum):
    START = "start"
    SESSION = "session"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    DELETE = "before-delete"
    #: These are never pruned.
    MANUAL = "manual"


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def database_file() -> Path:
    if connection.vendor != "sqlite":
        raise Refusal(ON_POSTGRESQL)
    return Path(connection.settings_dict["NAME"])


def is_possible() -> bool:
    return connection.vendor == "sqlite" and database_file().is_file()


def back_up(occasion: Occasion) -> Path:
    """Safe while the table plays. Raises Refusal."""
    source = database_file()
    if not source.is_file():
        raise Refusal(f"There is nothing to back up: {source} does not exist.")
    try:
        # Under another name until it is whole, so that a crash leaves no half of a backup.
        with scratch_file() as scratch:
            # Play waits while the source is read, so the slow flush to disk comes afterwards.
            copy_database(source, scratch, synchronous="OFF")
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            path = scratch.replace(new_path(occasion))
        _prune(occasion, path)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"Tavern could not write a backup in {folder()}: {error}.") from error
    return path


def _prune(occasion: Occasion, newest: Path) -> None:
    if occasion is not Occasion.MANUAL:
        for old in sorted(folder().glob(f"tavern-*Z-{occasion}.sqlite3"))[:-MOST_KEPT]:
            if old != newest:
                old.unlink(missing_ok=True)
    # Left by a Tavern that was killed part-way through.
    for scratch in folder().glob("unfinished-*"):
        with suppress(FileNotFoundError):
            if time.time() - scratch.stat().st_mtime > ABANDONED_SECONDS:
                scratch.unlink()


def back_up_routinely(occasion: Occasion) -> None:
    """A failure is reported, but must not stop the game."""
    try:
        if is_possible():
            back_up(occasion)
    except Refusal as refusal:
        logger.error("%s", refusal)


def back_up_meanwhile(occasion: Occasion) -> None:
    # Not a daemon, so that Ctrl-C waits for it.
    threading.Thread(target=back_up_routinely, args=[occasion], name="backup").start()


def after_session(entry: Entry, **kwargs: Any) -> None:
    if entry.action == EndSession.slug:
        back_up_meanwhile(Occasion.SESSION)


def before_deletion() -> Path | None:
    """If this fails, the table stays."""
    return back_up(Occasion.DELETE) if is_possible() else None


def before_migration(plan: Any = None, **kwargs: Any) -> None:
    """If this fails, the migration does not begin."""
    if plan and is_possible() and MigrationRecorder(connection).applied_migrations():
        back_up(Occasion.UPGRADE)


def new_path(occasion: str) -> Path:
    return folder() / f"tavern-{timezone.now():%Y-%m-%d-%H%M%S.%f}Z-{occasion}.sqlite3"


@contextmanager
def scratch_file() -> Iterator[Path]:
    folder().mkdir(mode=0o700, exist_ok=True)
    path = folder() / f"unfinished-{new_id()}.tmp"
    try:
        path.touch(mode=0o600)
        yield path
    finally:
        path.unlink(missing_ok=True)


def copy_database(source: Path, target: Path, synchronous: str = "FULL") -> None:
    """Through SQLite's backup API, which takes the locks that a plain copy would ignore."""

    def give_up_if_busy(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("another program has locked the database")

    with (
        closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as reading,
        closing(sqlite3.connect(target, timeout=BUSY_SECONDS)) as writing,
    ):
        writing.execute(f"PRAGMA synchronous={synchronous}")
        reading.backup(writing, progress=give_up_if_busy)
