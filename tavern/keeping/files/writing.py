"""Writing the file, one row to a line, so that people and `diff` can read it."""

import json
from base64 import b64encode
from datetime import datetime

from tavern.keeping.contents import take_out, without_spare_pictures
from tavern.keeping.files.format import KIND, MOST_BYTES, MOST_MEGABYTES, VERSION
from tavern.play.refusal import Refusal
from tavern.play.snapshot import Values
from tavern.tables.models import Table


def export_table(table: Table) -> bytes:
    contents = without_spare_pictures(take_out(table))
    head = {"format": KIND, "version": VERSION, "game": table.game_slug, "table": contents.table}
    lists = (f'"{model._meta.label_lower}": {_list(rows)}' for model, rows in contents.rows.items())
    members = [
        *(f'"{name}": {_json(value)}' for name, value in head.items()),
        '"rows": {\n' + ",\n".join(lists) + "\n}",
        f'"journal": {_list(contents.journal)}',
    ]
    data = ("{\n" + ",\n".join(members) + "\n}\n").encode()
    if len(data) > MOST_BYTES:
        raise Refusal(
            f"{table} would take more than {MOST_MEGABYTES} MB, which no Tavern would import. "
            "Remove some pictures, or keep it with “tavern backup”."
        )
    return data


def _list(rows: list[Values]) -> str:
    return "[" + ",".join(f"\n  {_json(row)}" for row in rows) + "\n]" if rows else "[]"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_as_text)


def _as_text(value: datetime | bytes | memoryview) -> str:
    # Not DjangoJSONEncoder, which drops microseconds.
    return value.isoformat() if isinstance(value, datetime) else b64encode(value).decode()
