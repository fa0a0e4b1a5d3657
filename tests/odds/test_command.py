import json
import random
import tracemalloc
from collections import Counter
from fractions import Fraction

import pytest
from django.core.management import CommandError, call_command

from games.broken_tales.rules import Outcome
from tavern.dice.chances import percent
from tavern.odds.asking import ask
from tavern.odds.simulation import BATCH, simulate
from tavern.play.game import find_game, installed_games

GAROU = "broken-tales --successes 2 --opposition 3"


@pytest.fixture
def odds(capsys):
    def odds(line):
        call_command("odds", *line.split())
        return capsys.readouterr()

    return odds


def test_json_is_one_object_of_exact_fractions(odds):
    printed = json.loads(odds("muncie --modifier 0 --json").out)
    assert printed == {"miss": "5/12", "partial": "5/12", "critical": "1/6"}


def test_an_impossible_outcome_is_listed_too(odds):
    printed = json.loads(odds(f"{GAROU} --dice 2 --json").out)
    assert printed == {"failure": "11/36", "cost": "0", "standard": "25/36", "increment": "0"}


def test_zero_is_not_mistaken_for_a_missing_flag(odds):
    assert json.loads(odds(f"{GAROU} --dice 0 --json").out)["failure"] == "1"


@pytest.mark.parametrize(("typed", "miss"), [("-1", "7/12"), ("−1", "7/12"), ("+1", "5/18")])
def test_a_modifier_may_carry_its_sign(odds, typed, miss):
    assert json.loads(odds(f"muncie --modifier {typed} --json").out)["miss"] == miss


@pytest.mark.parametrize("dice", ["-1", "21", "1000000000", "two"])
def test_absurd_dice_are_refused_with_the_limit(odds, dice):
    with pytest.raises(CommandError, match="--dice: use a whole number from 0 to 20"):
        odds(f"{GAROU} --dice {dice}")


@pytest.mark.parametrize("plays", ["0", "-5", "100000001", "lots"])
def test_an_absurd_simulation_is_refused_with_the_limit(odds, plays):
    with pytest.raises(CommandError, match="from 1 to 100,000,000"):
        odds(f"muncie --simulate {plays}")


def test_an_unknown_game_is_refused_with_the_known_ones(odds):
    with pytest.raises(CommandError, match=r"chess.*muncie"):
        odds("chess")


def test_a_simulation_shows_progress_and_is_printed_beside_the_exact_figure(odds):
    printed = odds(f"{GAROU} --dice 1 --simulate 12,345 --seed 1")
    assert "100%" in printed.err
    rows = {row.split()[0]: row.split()[1:] for row in printed.out.splitlines()[3:]}
    assert rows["cost"][:2] == ["5/6", "83.33%"]
    assert float(rows["cost"][2].rstrip("%")) == pytest.approx(83.33, abs=1.5)
    assert sum(int(row[-1].replace(",", "")) for row in rows.values()) == 12_345


def test_json_stays_the_same_beside_a_simulation(odds):
    printed = odds("muncie --json --simulate 10")
    assert printed.out == odds("muncie --json").out
    assert "Simulated" in printed.err


@pytest.mark.parametrize("game", installed_games(), ids=lambda game: game.slug)
def test_every_games_real_rule_lands_near_its_exact_odds(game):
    question = ask(game, {})
    assert question.is_valid()
    exact = question.exact(**question.cleaned_data)
    tally = sum(simulate(question, 20_000, random.Random(1)), Counter())
    assert sum(exact.values()) == 1
    for outcome, chance in exact.items():
        assert tally[outcome] / 20_000 == pytest.approx(float(chance), abs=0.015)


def test_a_handful_too_large_to_list_is_simulated_fairly_too():
    question = ask(find_game("broken-tales"), {"dice": "12"})
    assert question.is_valid()
    (tally,) = simulate(question, BATCH, random.Random(1))
    assert tally[Outcome.INCREMENT] / BATCH == pytest.approx((5 / 6) ** 12, abs=0.01)


def test_a_simulation_keeps_less_than_a_byte_a_roll():
    question = ask(find_game("broken-tales"), {})
    assert question.is_valid()
    tracemalloc.start()
    played = sum(batch.total() for batch in simulate(question, 3 * BATCH, random.Random(1)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < played


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (Fraction(0), "0%"),
        (Fraction(1), "100%"),
        (Fraction(5, 6), "83.3%"),
        (Fraction(1, 400), "0.3%"),
        (Fraction(1, 8000), "<0.1%"),
        (Fraction(7999, 8000), ">99.9%"),
    ],
)
def test_a_percentage_never_rounds_a_risk_away(chance, text):
    assert percent(chance, 1) == text
