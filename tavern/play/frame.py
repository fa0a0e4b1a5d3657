from dataclasses import dataclass

from django.db import transaction

from tavern.play import snapshot
from tavern.play.log import Log, read_log
from tavern.play.state import FinalState
from tavern.tables.models import Table


@dataclass(frozen=True)
class Frame:
    """All that it takes to draw a table at one revision."""

    state: FinalState
    log: Log

    @property
    def revision(self) -> int:
        return self.state.table.revision


def current_revision(table_id: int) -> int | None:
    return Table.objects.filter(pk=table_id).values_list("revision", flat=True).first()


def load_frame(table_id: int) -> Frame:
    """Read without a lock, and take one only if somebody wrote in the meantime."""
    frame = _read(table_id)
    if frame.revision == current_revision(table_id):
        return frame
    with transaction.atomic():
        Table.objects.select_for_update().get(pk=table_id)
        return _read(table_id)


def _read(table_id: int) -> Frame:
    return Frame(FinalState(snapshot.take(table_id)), read_log(table_id))
