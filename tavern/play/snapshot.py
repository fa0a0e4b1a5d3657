"""A table's rows as plain tuples: cheap to read, cheap to compare, safe to share between threads.

The SQL is written once per model, because compiling a queryset costs far more than running it.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, TypedDict

from django.apps import apps
from django.db import connection, models

from tavern.play.game import Game, find_game
from tavern.tables.models import Casting, Seat, StateModel, Table

Row = tuple[Any, ...]
Snapshot = dict[type[models.Model], dict[Any, Row]]
Values = dict[str, Any]


class Change(TypedDict):
    """The fields of one row that changed. A side is None where the row did not exist."""

    model: str
    id: str
    before: Values | None
    after: Values | None


@dataclass(frozen=True)
class Layout:
    select: str
    names: tuple[str, ...]
    json_names: tuple[str, ...]

    def values(self, row: Row) -> Values:
        values = dict(zip(self.names, row, strict=True))
        for name in self.json_names:
            if values[name] is not None:
                values[name] = json.loads(values[name])
        return values


@cache
def layout(model: type[models.Model]) -> Layout:
    quote = connection.ops.quote_name
    fields = model._meta.concrete_fields
    columns = ", ".join(quote(str(field.column)) for field in fields)
    where = "id = %s" if model is Table else f"table_id = %s ORDER BY {quote('position')}, id"
    return Layout(
        select=f"SELECT {columns} FROM {quote(model._meta.db_table)} WHERE {where}",
        names=tuple(field.attname for field in fields),
        json_names=tuple(field.name for field in fields if isinstance(field, models.JSONField)),
    )


@cache
def state_models(game: Game) -> tuple[type[StateModel], ...]:
    """The core's state models and this game's."""
    return tuple(
        model
        for config in apps.get_app_configs()
        if config is game or not isinstance(config, Game)
        for model in config.get_models()
        if issubclass(model, StateModel)
    )


def take(table_id: int) -> Snapshot:
    snapshot = _read(table_id, [Table])
    if not snapshot[Table]:
        raise Table.DoesNotExist
    game = find_game(layout(Table).values(snapshot[Table][table_id])["game_slug"])
    return snapshot | _read(table_id, [Seat, Casting, *state_models(game)])


def retake(table_id: int, earlier: Snapshot, writes: Iterable[str]) -> Snapshot:
    """Read again only the models that this SQL, which is all that has run since, names."""
    sql = " ".join(writes)
    return earlier | _read(table_id, [model for model in earlier if model._meta.db_table in sql])


@contextmanager
def noting_writes() -> Iterator[list[str]]:
    writes = []

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not sql.startswith("SELECT"):
            writes.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield writes


def _read(table_id: int, wanted: Iterable[type[models.Model]]) -> Snapshot:
    snapshot = {}
    with connection.cursor() as cursor:
        for model in wanted:
            cursor.execute(layout(model).select, [table_id])
            key = layout(model).names.index("id")
            snapshot[model] = {row[key]: row for row in cursor.fetchall()}
    return snapshot


def stored_values(model: type[models.Model], row: Row | None) -> Values | None:
    if row is None:
        return None
    values = layout(model).values(row)
    del values["id"], values["table_id"]
    return values


def difference(before: Snapshot, after: Snapshot) -> list[Change]:
    """What changed in the state. People are left out, so undo cannot touch them."""
    changes = []
    for model, old_rows in before.items():
        new_rows = after[model]
        if not issubclass(model, StateModel) or old_rows == new_rows:
            continue
        for row_id in old_rows | new_rows:
            if old_rows.get(row_id) == new_rows.get(row_id):
                continue
            old = stored_values(model, old_rows.get(row_id))
            new = stored_values(model, new_rows.get(row_id))
            if old is not None and new is not None:
                changed = [name for name in old if old[name] != new[name]]
                old, new = ({name: side[name] for name in changed} for side in (old, new))
            changes.append(Change(model=model._meta.label_lower, id=row_id, before=old, after=new))
    return changes
