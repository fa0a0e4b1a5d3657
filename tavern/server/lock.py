"""One server to a data folder. Two would each miss the other's news."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings


class AlreadyServing(Exception):
    pass


@contextmanager
def sole_use() -> Iterator[None]:
    """An empty database is the lock: it works on every system, and a crash lets go of it."""
    path = settings.DATA_DIR / "serving.lock"
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise AlreadyServing from error
            raise
        yield
