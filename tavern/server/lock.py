"""One server to a data folder. Two would each miss the other's news."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from django.conf import settings


class AlreadyServing(Exception):
    pass


def sole_use() -> AbstractContextManager[None]:
    return _holding("BEGIN EXCLUSIVE")


def shared_use() -> AbstractContextManager[None]:
    """For workers that hear each other's news. They keep out only whoever needs sole use."""
    return _holding("BEGIN", "SELECT * FROM sqlite_master")


@contextmanager
def _holding(*statements: str) -> Iterator[None]:
    """An empty database is the lock: it works on every system, and a crash lets go of it."""
    path = settings.DATA_DIR / "serving.lock"
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        try:
            for statement in ("PRAGMA journal_mode=OFF", *statements):
                lock.execute(statement)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise AlreadyServing from error
            raise
        yield
