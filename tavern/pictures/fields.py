from typing import Any

from django import forms

from tavern import limits
from tavern.pictures.reading import MOST_BYTES, read_picture
from tavern.tables.models import Picture


class PictureField(forms.FileField):
    """Cleans to an unsaved Picture, or to None."""

    default_error_messages = {"empty": "that file is empty."}

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", f"A photo or drawing, up to {limits.PICTURE_MEGABYTES} MB.")
        # Asked for these types, an iPhone turns its HEIC photos into JPEG.
        accept = "image/jpeg,image/png,image/webp,image/gif,image/avif"
        super().__init__(required=False, widget=forms.FileInput({"accept": accept}), **kwargs)

    def clean(self, data: Any, initial: Any = None) -> Picture | None:
        upload = super().clean(data)
        return read_picture(upload.read(MOST_BYTES + 1)) if upload else None
