"""Whether stored JSON has the shape that the code which reads it declares."""

from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

_hints = cache(get_type_hints)


def fits(value: Any, shape: Any) -> bool:
    """A record may lack a field, which can be newer than the file, but may have none to spare."""
    origin, inner = get_origin(shape), get_args(shape)
    if origin is UnionType:
        return any(fits(value, each) for each in inner)
    if origin in (list, tuple):
        return type(value) is list and all(fits(each, inner[0]) for each in value)
    if origin is dict:
        return type(value) is dict and all(fits(each, inner[1]) for each in value.values())
    if is_dataclass(shape) or is_typeddict(shape):
        hints = _hints(shape)
        return type(value) is dict and all(
            name in hints and fits(each, hints[name]) for name, each in value.items()
        )
    if shape is Any:
        return True
    if issubclass(shape, Enum):
        return value in list(shape)
    return type(value) is shape
