"""Exact chances, to be fed through the same outcome functions as real rolls."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from math import comb
from typing import TypeVar

from tavern.dice.outcomes import BaseOutcome
from tavern.dice.throws import Keep

OutcomeT = TypeVar("OutcomeT", bound=BaseOutcome)
ValueT = TypeVar("ValueT")


@cache
def of_sum(count: int, sides: int) -> Mapping[int, Fraction]:
    ways = Counter({0: 1})
    for _ in range(count):
        previous, ways = ways, Counter()
        for total, number in previous.items():
            ways.update({total + face: number for face in range(1, sides + 1)})
    return {total: Fraction(number, sides**count) for total, number in ways.items()}


@cache
def of_kept(count: int, sides: int, keep: Keep) -> Mapping[int, Fraction]:
    # The kept die is at most `face` when this many of the dice are.
    needed = keep.among(tuple(range(1, count + 1)))

    def at_most(face: int) -> Fraction:
        ways = sum(
            comb(count, low) * face**low * (sides - face) ** (count - low)
            for low in range(needed, count + 1)
        )
        return Fraction(ways, sides**count)

    return {face: at_most(face) - at_most(face - 1) for face in range(1, sides + 1)}


def by_outcome(
    outcomes: type[OutcomeT],
    chances: Mapping[ValueT, Fraction],
    judge: Callable[[ValueT], OutcomeT],
) -> dict[OutcomeT, Fraction]:
    odds = dict.fromkeys(outcomes, Fraction(0))
    for value, chance in chances.items():
        odds[judge(value)] += chance
    return odds


def percent(chance: Fraction, places: int = 0) -> str:
    """A percentage that never rounds a chance or a risk away. Halves round up."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    whole = 100 * 10**places
    steps = int(chance * whole + Fraction(1, 2))
    sign = {0: "<", whole: ">"}.get(steps, "")
    return f"{sign}{max(1, min(steps, whole - 1)) / 10**places:.{places}f}%"
