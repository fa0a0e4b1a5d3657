from fractions import Fraction

import pytest

from games.muncie import rules
from games.muncie.models import Bonus, Note, Roll
from games.muncie.rules import Outcome
from tavern.play.refusal import Refusal
from tests.muncie.conftest import fill_pool, pool


def test_a_seven_gives_one_pick_and_an_empty_pool_offers_no_aid(night, brian, dave):
    brian.do("move", move="hack", faces="2,2")
    roll = night.get(Roll)
    assert (roll.total, roll.picks_allowed) == (7, 1)
    assert "Aid +1" not in dave.buttons()
    fill_pool(night, 1)
    assert "Aid +1" in dave.buttons()


def test_plan_ahead_fills_the_pool_once_a_session(night, sara):
    sara.do("move", move="plan", faces="3,3")
    sara.do("settle", roll=night.get(Roll), picks=["teamwork"])
    assert (night.result.total, pool(night)) == (8, 3)
    with pytest.raises(Refusal, match="once a session"):
        sara.do("move", move="plan")

    night.gm.do("end-session")
    night.gm.do("start-session")
    assert pool(night) == 0
    sara.do("move", move="plan", faces="1,1")
    assert night.result.total == 4


def test_aid_and_sabotage_move_the_total(night, bob, dave, sara, brian):
    fill_pool(night, 3)
    bob.do("move", move="hack", faces="3,3")
    roll, totals = night.get(Roll), [night.result.total]
    with pytest.raises(Refusal, match="your own roll"):
        bob.do("aid", roll=roll)
    for player, spend in [(dave, "aid"), (brian, "sabotage"), (sara, "aid")]:
        player.do(spend, roll=roll)
        totals.append(night.result.total)
        with pytest.raises(Refusal, match="already spent"):
            player.do(spend, roll=roll)
    assert totals == [6, 7, 6, 7]
    assert (pool(night), night.get(Roll).picks_allowed) == (0, 1)


def test_sabotage_just_before_two_picks_leaves_one(night, brian, dave):
    fill_pool(night, 1)
    brian.do("move", move="hack", faces="3,4")
    roll = night.get(Roll)
    dave.do("sabotage", roll=roll)
    with pytest.raises(Refusal, match=r"changed that roll to 9, a hit\. Brian picks one option"):
        brian.do("settle", roll=roll, seen="critical", picks=["damage", "hinder"])
    brian.do("settle", roll=roll, seen="partial", picks=["hinder"])
    assert night.state.all(Roll) == []


def test_only_one_of_two_aids_gets_the_last_point(night, bob, dave, sara):
    fill_pool(night, 1)
    bob.do("move", move="hack", faces="3,3")
    dave.do("aid", roll=night.get(Roll))
    with pytest.raises(Refusal, match="pool is empty"):
        sara.do("aid", roll=night.get(Roll))
    assert (night.result.total, pool(night)) == (7, 0)


@pytest.mark.parametrize("picks_first", [True, False])
def test_noticing_gives_a_forward_that_the_next_roll_uses_up(night, sara, picks_first):
    sara.do("move", move="notice", faces="3,3")
    if picks_first:
        sara.do("settle", roll=night.get(Roll), picks=["concealed"])
    sara.do("move", move="convince", faces="4,3")
    assert night.result.total == 4 + 3 - 1 + 1
    assert night.state.all(Bonus) == []


def test_a_rally_that_all_pay_for_counts_as_ten(night, bob, dave, sara, brian):
    fill_pool(night, 3)
    brian.do("move", move="lawyer", faces="3,2")
    roll = night.get(Roll)
    assert roll.total == 8
    brian.do("rally", roll=roll)
    for player in (bob, dave, sara):
        assert pool(night) == 3
        player.do("answer-rally", roll=roll, pays=True)
    assert (night.result.total, pool(night)) == (10, 0)
    brian.do("settle", roll=roll, fact="Dragons are ticklish")
    assert night.get(Note, kind="fact").text == "Dragons are ticklish"


def test_a_gamer_who_is_out_stops_an_undamaged_hero(night, dave):
    night.gm.do("damage", gamers=[dave.character])
    night.gm.do("damage", gamers=[dave.character])
    for switch in (False, True):
        with pytest.raises(Refusal, match="Dave is out"):
            dave.do("move", move="hack", switch=switch)
    assert dave.character.hero_health == "fine"


def test_odds_at_plus_nought():
    assert rules.odds(0) == {
        Outcome.MISS: Fraction(5, 12),
        Outcome.PARTIAL: Fraction(5, 12),
        Outcome.CRITICAL: Fraction(1, 6),
    }
