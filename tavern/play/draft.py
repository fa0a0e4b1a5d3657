from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict


class Draft:
    """What someone has chosen in a form that is not sent yet, for previews such as odds."""

    def __init__(self, data: QueryDict | None = None) -> None:
        self.data = data or QueryDict()

    def read(self, fields: Mapping[str, forms.Field], name: str) -> Any:
        """A field's value if it is valid so far, and otherwise its initial one."""
        field = fields[name]
        try:
            return field.clean(field.widget.value_from_datadict(self.data, {}, name))
        except ValidationError:
            return field.initial

    def get(self, name: str) -> str:
        return self.data.get(name, "")

    def ticked(self, name: str) -> list[str]:
        return self.data.getlist(name)
