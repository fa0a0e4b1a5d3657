"""Reading one row of a file. Nothing is guessed: a value is of its field's kind, or refused."""

import json
import math
import re
from base64 import b64decode
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from tavern.keeping.contents import Field, Model, kept_fields
from tavern.play.refusal import Refusal
from tavern.play.snapshot import Values

#: No database can store half of a character, and PostgreSQL cannot store a NUL.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
MOST_DEPTH = 20


class Damaged(Refusal):
    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"That file is damaged at {place}: {problem} Nothing was imported.")


def shown(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 40 else f"{text[:40]}…"


def read_row(model: Model, written: object, place: str) -> Values:
    if not isinstance(written, dict):
        raise Damaged(place, "a row should be there.")
    fields = kept_fields(model)
    if unknown := written.keys() - fields.keys():
        raise Damaged(place, f"this Tavern has no field called {shown(min(unknown))}.")
    row = {}
    for name, field in fields.items():
        try:
            if name in written:
                row[name] = read_value(field, written[name])
            elif not field.primary_key and (field.has_default() or field.blank or field.null):
                # The file is older than the field.
                row[name] = field.get_default()
            else:
                raise ValidationError("it is missing.")
        except ValidationError as error:
            raise Damaged(f"{place}, {name}", " ".join(error.messages)) from error
    return row


def read_value(field: Field, value: Any) -> Any:
    if value is None:
        if field.null:
            return None
        raise ValidationError("it may not be null.")
    if isinstance(field, models.JSONField):
        _check_storable(value)
        if field.default in (list, dict) and type(value) is not field.default:
            raise ValidationError(f"{shown(value)} is not like {shown(field.default())}.")
        return value

    kind, in_words = _kind_of(field)
    if type(value) is not kind:
        raise ValidationError(f"{shown(value)} is not {in_words}.")
    if isinstance(field, models.BinaryField):
        return _bytes(str(value))
    _check_storable(value)
    if isinstance(field, models.DateTimeField):
        return _moment(str(value))
    left_blank = value == "" and (field.blank or field.default == "")
    if field.choices and not left_blank and all(value != key for key, _ in field.flatchoices):
        raise ValidationError(f"{shown(value)} is not one of its choices.")
    field.run_validators(value)
    return value


def _kind_of(field: Field) -> tuple[type, str]:
    if isinstance(field, models.BooleanField):
        return bool, "true or false"
    if isinstance(field, models.IntegerField):
        return int, "a whole number"
    return str, "text"


def _bytes(text: str) -> bytes:
    try:
        return b64decode(text, validate=True)
    except ValueError as error:
        raise ValidationError("it is not base64.") from error


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
        if moment.tzinfo:
            return moment.astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise ValidationError(f"{shown(text)} is not a time such as 2030-01-31T19:30:00+00:00.")


def _check_storable(value: object, depth: int = 0) -> None:
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise ValidationError("it holds a character that cannot be stored.")
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise ValidationError(f"{shown(value)} is not a number.")
    elif isinstance(value, list | dict):
        if depth == MOST_DEPTH:
            raise ValidationError("it is nested too deeply.")
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_storable(each, depth + 1)
