"""Dice notation, such as 2d6+1 or 4d6kh3. Pure, like a game's rules."""

import re
from dataclasses import dataclass

from tavern import limits
from tavern.dice import Dice, Keep

EXAMPLES = "Try 2d6+1, 4d6kh3, 4d6dl1 or d%."

#: What keyboards and word processors put in place of the plain characters.
LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", " ")
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
)

TERM = re.compile(
    r"""
    (?P<signs>(?:[+-]\s*){0,2})
    (?:
        (?:(?P<count>[0-9]+)\s*)? d \s* (?P<sides>[0-9]+|%)
        (?:\s* (?P<choice>kh|kl|dh|dl|k) \s* (?P<how_many>[0-9]*))?
      | (?P<number>[0-9]+)
    )\s*
    """,
    re.VERBOSE,
)


class BadNotation(ValueError):
    """Its message says what is wrong, and what would do instead."""


@dataclass(frozen=True)
class Landed:
    sides: int
    face: int
    counts: bool


@dataclass(frozen=True)
class Handful:
    """Like dice, of which the highest or lowest `kept` count."""

    count: int
    sides: int
    kept: int
    keep: Keep = Keep.HIGHEST
    sign: int = 1

    def __str__(self) -> str:
        choice = "kh" if self.keep is Keep.HIGHEST else "kl"
        return f"{self.count}d{self.sides}" + (f"{choice}{self.kept}" * (self.kept < self.count))

    def throw(self, dice: Dice) -> tuple[Landed, ...]:
        faces = dice.throw(self.count, self.sides, self.keep if self.kept == 1 else None).faces
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keep is Keep.HIGHEST)
        kept = ranked[: self.kept]
        return tuple(Landed(self.sides, face, place in kept) for place, face in enumerate(faces))


@dataclass(frozen=True)
class Roll:
    #: For each handful, its dice.
    landed: tuple[tuple[Landed, ...], ...]
    total: int


@dataclass(frozen=True)
class Notation:
    handfuls: tuple[Handful, ...]
    bonus: int = 0

    def __str__(self) -> str:
        terms = [f"{'+' if each.sign > 0 else '-'}{each}" for each in self.handfuls]
        return "".join([*terms, f"{self.bonus:+}" * bool(self.bonus)]).removeprefix("+")

    def roll(self, dice: Dice) -> Roll:
        landed = tuple(handful.throw(dice) for handful in self.handfuls)
        total = self.bonus + sum(
            handful.sign * die.face
            for handful, thrown in zip(self.handfuls, landed, strict=True)
            for die in thrown
            if die.counts
        )
        return Roll(landed, total)


def parse(typed: str) -> Notation:
    if len(typed) > limits.NOTATION:
        raise BadNotation(f"A roll may take at most {limits.NOTATION} characters.")
    text = typed.translate(LOOKALIKES).lower().strip()
    handfuls: list[Handful] = []
    bonus = place = 0
    while place < len(text):
        term = TERM.match(text, place)
        if term is None:
            raise BadNotation(f"“{text[place:]}” is not dice notation. {EXAMPLES}")
        if place and not term["signs"]:
            raise BadNotation(f"Put + or - before “{text[place:]}”. {EXAMPLES}")
        sign = -1 if term["signs"].count("-") == 1 else 1
        if term["number"]:
            bonus += sign * int(term["number"])
        else:
            handfuls.append(_handful(term, sign))
        place = term.end()

    if not handfuls:
        raise BadNotation(f"There are no dice in that roll. {EXAMPLES}")
    if sum(handful.count for handful in handfuls) > limits.TRAY_DICE:
        raise BadNotation(f"The tray holds at most {limits.TRAY_DICE} dice.")
    if abs(bonus) > limits.TRAY_BONUS:
        raise BadNotation(f"A roll may add or take away at most {limits.TRAY_BONUS}.")
    return Notation(tuple(handfuls), bonus)


def _handful(term: re.Match[str], sign: int) -> Handful:
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    if count == 0:
        raise BadNotation(f"0d{sides} rolls nothing. Roll at least one die.")
    if not 2 <= sides <= limits.TRAY_SIDES:
        raise BadNotation(f"A die has from 2 to {limits.TRAY_SIDES} sides, not {sides}.")
    if not term["choice"]:
        return Handful(count, sides, count, sign=sign)

    how_many, drops = int(term["how_many"] or 1), term["choice"].startswith("d")
    kept = count - how_many if drops else how_many
    if not 1 <= kept <= count:
        raise BadNotation(f"{count}d{sides} cannot {'drop' if drops else 'keep'} {how_many}.")
    lowest = kept < count and term["choice"] in ("kl", "dh")
    return Handful(count, sides, kept, Keep.LOWEST if lowest else Keep.HIGHEST, sign)
