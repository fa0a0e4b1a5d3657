"""Playing a game's real rule many times, as a check on its exact odds."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import partial

from tavern.dice import BaseOutcome, Keep, Throw
from tavern.odds.question import OddsQuestion

MOST_PLAYS = 100_000_000
BATCH = 10_000


class QuickDice:
    """Draws a whole throw in one call, which matters only when there are millions."""

    def __init__(self, generator: random.Random) -> None:
        self._choices = generator.choices

    def throw(self, count: int, sides: int, keep: Keep | None = None, why: str = "") -> Throw:
        return Throw(sides, tuple(self._choices(range(1, sides + 1), k=count)), keep)


def simulate(
    question: OddsQuestion, plays: int, generator: random.Random
) -> Iterator[Counter[BaseOutcome]]:
    """Yields the tally of each batch. No roll is kept, so memory does not grow."""
    play = partial(question.play, QuickDice(generator), **question.cleaned_data)
    for start in range(0, plays, BATCH):
        yield Counter(play() for _ in range(min(BATCH, plays - start)))
