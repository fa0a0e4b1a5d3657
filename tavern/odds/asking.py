"""Putting a question to a game, for the page and the command alike."""

from collections.abc import Mapping
from fractions import Fraction
from importlib import import_module
from typing import cast

from tavern.odds.question import OddsQuestion
from tavern.play.game import Game


def question_of(game: Game) -> type[OddsQuestion]:
    return cast("type[OddsQuestion]", import_module(f"{game.name}.odds").Question)


def ask(game: Game, given: Mapping[str, object]) -> OddsQuestion:
    """The game's question, bound, with its defaults for whatever was not given."""
    question = question_of(game)
    values = {
        name: given.get(name) or field.initial for name, field in question.base_fields.items()
    }
    return question(values, label_suffix="")


def precisely(chance: Fraction, places: int = 1) -> str:
    """A percentage that never rounds a chance or a risk away."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    step = 10**-places
    percentage = float(chance * 100)
    if percentage < step / 2:
        return f"<{step:.{places}f}%"
    if percentage >= 100 - step / 2:
        return f">{100 - step:.{places}f}%"
    # Halves round up, as they do on the roll buttons.
    return f"{int(chance * 100 * 10**places + Fraction(1, 2)) * step:.{places}f}%"
