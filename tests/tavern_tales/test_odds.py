import icepool
import pytest

from games.tavern_tales import rules
from games.tavern_tales.odds import Question
from games.tavern_tales.rules import Difficulty
from tavern.dice.tapes import TypedTape

KEPT = {
    "easy": icepool.d20.highest(3),
    "normal": icepool.d20.middle(3),
    "difficult": icepool.d20.lowest(3),
}


@pytest.mark.parametrize("difficulty", Difficulty)
def test_the_odds_agree_with_icepool(difficulty):
    for modifier in range(-20, 21):
        total = KEPT[difficulty] + modifier
        bad, good = total.probability("<=", 9), total.probability(">=", 14)
        odds = {each.key: chance for each, chance in rules.odds(modifier, difficulty).items()}
        assert odds == {"bad": bad, "both": 1 - bad - good, "good": good}


@pytest.mark.parametrize(
    ("difficulty", "outcome"), [("easy", "good"), ("normal", "both"), ("difficult", "bad")]
)
def test_a_simulation_plays_the_real_rule(difficulty, outcome):
    assert Question().play(TypedTape("4,12,19"), 1, Difficulty(difficulty)).key == outcome


def test_each_chart_picks_out_the_roll_that_was_asked_about():
    charts = Question().charts(7, Difficulty.EASY)
    assert [[bar.label for bar in chart.bars if bar.asked] for chart in charts] == [
        ["Easy"],
        ["+7"],
    ]
