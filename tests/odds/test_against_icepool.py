"""icepool works each game's odds out by another road, from the rules as they are written."""

from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, d6

from games.broken_tales.rules import Gamble
from games.muncie import rules as muncie


def by_key(odds):
    return {outcome.key: chance for outcome, chance in odds.items() if chance}


def chances_of(die):
    return {key: Fraction(ways, die.denominator()) for key, ways in die.items()}


@pytest.mark.parametrize("modifier", range(-8, 11))
def test_muncie_agrees(modifier):
    def read(total):
        return "miss" if total <= 6 else "partial" if total <= 9 else "critical"

    assert by_key(muncie.odds(modifier)) == chances_of((2 @ d6 + modifier).map(read))


@pytest.mark.parametrize("dice", [*range(13), 20])
def test_broken_tales_agrees(dice):
    ones = dice @ d6.map(lambda face: int(face == 1)) if dice else Die([0])
    for successes, opposition in product(range(11), range(2, 9)):
        margin = successes + dice - opposition
        clean = "failure" if margin < 0 else {0: "cost", 1: "standard"}.get(margin, "increment")
        expected = ones.map({count: "failure" if count else clean for count in ones})
        assert by_key(Gamble(successes, opposition, dice).odds) == chances_of(expected)


@pytest.mark.parametrize(("dice", "published"), [(1, 83), (2, 69), (3, 58), (4, 48)])
def test_garous_chances_are_the_published_ones(dice, published):
    assert round(Gamble(2, 3, dice).chance * 100) == published
