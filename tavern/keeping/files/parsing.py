"""From bytes to the file's JSON object, or to the reason that they are no table file."""

import json
from typing import Any

from tavern.keeping.files.format import KIND, MOST_BYTES, MOST_MEGABYTES, VERSION
from tavern.keeping.files.values import Damaged, shown
from tavern.play.refusal import Refusal

TOO_BIG = f"That file is too big: a table's file takes at most {MOST_MEGABYTES} MB."
NOT_A_TABLE = (
    "That is not a table's file from Tavern. To bring in a spreadsheet, use the table's Prepare "
    "page, or “tavern import” with --table and --sheet."
)
LOOK_ALIKES = {
    b"SQLite format 3": "That is a backup of a whole install. Open it with “tavern restore”.",
    b"PK\x03\x04": f"{NOT_A_TABLE} If it is a zip archive, unpack it first.",
    b"\x1f\x8b": "That file is compressed. Unpack it first.",
}


def parse(data: bytes) -> dict[str, Any]:
    document = _load(_decode(data))
    if not isinstance(document, dict) or document.get("format") != KIND:
        raise Refusal(NOT_A_TABLE)
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Damaged("version", f"{shown(version)} is not a version of the format.")
    if version > VERSION:
        raise Refusal(
            f"That file comes from a newer Tavern: its format is {shown(version)}, and this one "
            f"reads up to {VERSION}. Upgrade Tavern to open it."
        )
    return document


def _decode(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise Refusal(TOO_BIG)
    if not data or data.isspace():
        raise Refusal("That file is empty.")
    for signature, reason in LOOK_ALIKES.items():
        if data.startswith(signature):
            raise Refusal(reason)
    # An editor may have added a BOM, or saved the file as UTF-16.
    encoding = json.detect_encoding(data)
    opening = data[:4096].decode(encoding, "replace")
    if not (opening.lstrip().startswith("{") or KIND in opening):
        raise Refusal(NOT_A_TABLE)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = "it is cut short." if error.end == len(data) else "it is not saved as UTF-8."
        raise Damaged(f"line {line}", problem) from error


def _load(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        problem = f"it is not valid JSON ({error.msg})."
        ends_early = not text[-100:].rstrip().endswith("}") or error.pos >= len(text.rstrip())
        if ends_early and error.pos > 0:
            problem = "it is cut short."
        raise Damaged(f"line {error.lineno}, column {error.colno}", problem) from error
    except (RecursionError, ValueError) as error:
        raise Refusal("That file is damaged: a value in it is too long or too deep.") from error
