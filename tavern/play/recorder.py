"""Turns whatever happens to a table's rows into a journal entry. The door and admin share it."""

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal

from tavern.play import snapshot
from tavern.play.frame import Frame
from tavern.play.log import read_log
from tavern.play.state import FinalState, State
from tavern.tables.models import Entry, Standing, Table

#: Sent after the commit, with the new `frame` and `entry`.
table_changed = Signal()


class Recorder:
    """Make one inside a transaction, change rows in any way, then `append` the entry."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        # This write is what locks the table, on SQLite and PostgreSQL alike.
        Table.objects.filter(pk=table_id).update(revision=F("revision") + 1)
        self.restart()

    def restart(self) -> None:
        """Leave what has changed so far out of the entry."""
        self._before = snapshot.take(self.table_id)
        self.state = State(self._before)

    def append(self, entry: Entry) -> Entry:
        after = snapshot.take(self.table_id)
        state = FinalState(after)
        if entry.standing == Standing.DONE:
            entry.changes = snapshot.difference(self._before, after)
            state.table.entries.filter(standing=Standing.UNDONE).update(standing=Standing.STRUCK)
        entry.table = state.table
        entry.session = state.stage.session
        entry.scene = state.scene.name if state.scene else ""
        entry.save()

        frame = Frame(state, read_log(self.table_id))
        transaction.on_commit(
            lambda: table_changed.send_robust(Table, frame=frame, entry=entry), robust=True
        )
        return entry
