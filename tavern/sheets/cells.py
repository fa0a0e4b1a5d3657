"""The text of one cell, and the value that it stands for. Bad text raises ValidationError."""

import re
import unicodedata

from django.core.exceptions import ValidationError

from tavern.text import quoted

# Apostrophes count too, so that text which really begins with one also comes back unchanged.
FORMULA = re.compile(r"'*\s*[=+\-@]")
WHOLE_NUMBER = re.compile(r"([+-]?) ?(\d{1,9})(?:[.,]00?)?")
SCIENTIFIC = re.compile(r"[+-]?\d(\.\d{1,15})?e\+0?\d")
DASHES = str.maketrans("−–—‐‑", "-----")
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
INVISIBLE_EDGES = re.compile(r"^[\u200b\ufeff]+|(?<![\u200b\ufeff])[\u200b\ufeff]+$")

YES = {"yes", "y", "true", "t", "1", "x", "on", "✓", "✔", "☑", "wahr", "vrai", "verdadero"}
NO = {"no", "n", "false", "f", "0", "-", "off", "✗", "☐", "falsch", "faux", "falso"}


def guard(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def tidy(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", INVISIBLE_EDGES.sub("", lines.strip()).strip())


def fold(name: object) -> str:
    """A name without what people vary: case, spacing and the shape of an apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().replace("’", "'").split())


def fold_heading(heading: object) -> str:
    """A heading or a choice without its punctuation either."""
    return re.sub(r"[\W_]", "", fold(heading))


def shown(text: str) -> str:
    """For a message."""
    return quoted(text if len(text) <= 40 else f"{text[:40]}…")


def read_number(text: str) -> int:
    plain = fold(text).translate(DASHES).removeprefix("'")
    if SCIENTIFIC.fullmatch(plain) and float(plain).is_integer():
        return int(float(plain))
    match = WHOLE_NUMBER.fullmatch(plain)
    if not match:
        raise ValidationError(f"{shown(text)} is not a whole number.")
    return int(match[1] + match[2])


def read_switch(text: str) -> bool:
    word = fold(text).translate(DASHES)
    if word not in YES | NO:
        raise ValidationError(f"{shown(text)} is neither yes nor no.")
    return word in YES


def read_text(text: str, *, one_line: bool) -> str:
    if CONTROLS.search(text):
        raise ValidationError("It holds a control character. Type it again.")
    return " ".join(text.split()) if one_line else text
