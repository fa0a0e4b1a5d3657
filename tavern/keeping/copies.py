"""A table copied as a fresh start: all that was prepared, and nothing that play did to it."""

from collections.abc import Iterator

from django.contrib.auth.models import User
from django.db import OperationalError, models, transaction

from tavern import limits
from tavern.keeping.contents import (
    Contents,
    Model,
    kept_fields,
    put_in,
    take_out,
    without_spare_pictures,
)
from tavern.keeping.trial import draw_every_page
from tavern.play.game import Game
from tavern.play.refusal import Refusal
from tavern.play.snapshot import Change, Values
from tavern.tables.models import (
    Call,
    Casting,
    Illustrated,
    Picture,
    Seat,
    Standing,
    StateModel,
    Table,
)
from tavern.tables.models.bases import Figure

#: What these actions did is preparation, and stays.
PREPARING = ("prepare", "edit")
SUFFIX = " (copy)"

Rows = dict[Model, dict[str, Values]]


def fresh_copy(table: Table, owner: User) -> Table:
    """A new table with no players and no journal, whose foes are whole and scenes unopened."""
    old = take_out(table)
    try:
        with transaction.atomic():
            copy = put_in(before_play(old), owner)
            draw_every_page(copy)
    except OperationalError:
        raise
    except Exception as error:
        # An imported journal can hold anything, and only now is it turned back into rows.
        raise Refusal(
            f"The journal of {table} is damaged, so its play cannot be taken back "
            f"({type(error).__name__}: {error}). Its scenes and characters can still be copied "
            "to another table."
        ) from error
    return copy


def before_play(old: Contents) -> Contents:
    rows = {model: {row["id"]: row for row in each} for model, each in old.rows.items()}
    take_back_play(rows, old.journal)
    rows[Seat] = {key: seat for key, seat in rows[Seat].items() if seat["is_gm"]}
    rows[Casting] = {}
    close_the_curtain(rows)
    forget_lost_pictures(rows)
    while drop_orphans(rows):
        pass
    name = old.table["name"][: limits.TITLE - len(SUFFIX)] + SUFFIX
    kept = {model: list(each.values()) for model, each in rows.items()}
    return without_spare_pictures(Contents(old.game, {"name": name}, kept))


def take_back_play(rows: Rows, journal: list[Values]) -> None:
    """Walk the journal backwards. A field that the GM has since prepared keeps that value."""
    prepared: set[tuple[str, str]] = set()
    lasting = {row_id for model, own in rows.items() if lasts(model) for row_id in own}
    for entry in reversed(journal):
        changes = list(_known_changes(rows, entry))
        # A character who is built in play arrives with their gear.
        arrivals = {each["id"] for _, each in changes if each["before"] is None} & lasting
        for model, change in changes:
            row_id, before, after = change["id"], change["before"], change["after"]
            if entry["action"] in PREPARING:
                prepared.update((row_id, name) for name in after or ())
            elif before is None:
                links = (str(value) for value in (after or {}).values())
                if row_id not in arrivals and arrivals.isdisjoint(links):
                    rows[model].pop(row_id, None)
                else:
                    arrivals.add(row_id)
            elif after is None or row_id in rows[model]:
                row = rows[model].setdefault(row_id, {"id": row_id})
                for name in before.keys() & kept_fields(model).keys():
                    stays = name == "picture" or (row_id, name) in prepared
                    if name not in row or not stays:
                        row[name] = before[name]


def lasts(model: Model) -> bool:
    """Whether a row is part of the adventure even when it was made up at the table."""
    return issubclass(model, Figure) or (is_the_cores(model) and model is not Call)


def is_the_cores(model: Model) -> bool:
    return not isinstance(model._meta.app_config, Game)


def close_the_curtain(rows: Rows) -> None:
    """A scene or a handout that was made up at the table was shown by the step that made it."""
    for model, own in rows.items():
        if not (issubclass(model, StateModel) and is_the_cores(model)):
            continue
        for name, field in kept_fields(model).items():
            if not field.editable and field.has_default() and name not in ("id", "position"):
                for row in own.values():
                    row[name] = field.get_default()


def forget_lost_pictures(rows: Rows) -> None:
    """A row that was deleted before an export comes back without its picture."""
    for model, own in rows.items():
        for row in own.values() if issubclass(model, Illustrated) else ():
            if row.get("picture") not in rows[Picture]:
                row["picture"] = ""


def drop_orphans(rows: Rows) -> bool:
    """Do to each row whose parent is gone what a deletion would. Says whether any was dropped."""
    dropped = False
    for model, own in rows.items():
        for name, field in kept_fields(model).items():
            if not isinstance(field, models.ForeignKey):
                continue
            for row in list(own.values()):
                if row.get(name) is None or row[name] in rows[field.related_model]:
                    continue
                if field.remote_field.on_delete is models.SET_NULL:
                    row[name] = None
                else:
                    del own[row["id"]]
                    dropped = True
    return dropped


def _known_changes(rows: Rows, entry: Values) -> Iterator[tuple[Model, Change]]:
    """Old entries may name a model that a migration has since removed."""
    if entry["standing"] != Standing.STRUCK:
        for change in entry["changes"]:
            for model in rows:
                if model._meta.label_lower == change["model"]:
                    yield model, change
