import pytest

from games.muncie.models import Roll
from tavern.play.refusal import Refusal
from tests.muncie.conftest import fill_pool, pool, rolled


@pytest.fixture
def rally(night, bob, dave, sara, brian):
    fill_pool(night, 3)
    roll = rolled(night, brian, "lawyer", "2,2")
    brian.do("rally", roll=roll)
    return roll


def test_the_gms_own_character_spends_only_in_muncie(night, bob):
    fill_pool(night, 2)
    with pytest.raises(Refusal, match="only on rolls made in Muncie"):
        night.gm.do("aid", roll=rolled(night, bob, "hack", "3,3", switch=True))
    night.gm.do("aid", roll=rolled(night, bob, "hack", "3,3"))
    assert night.result.total == 7


def test_the_gm_can_enter_a_spend_that_was_called_aloud(night, bob, dave):
    fill_pool(night, 1)
    night.gm.do("sabotage", character=dave.character, roll=rolled(night, bob, "hack", "3,4"))
    assert (night.result.total, night.result.outcome) == (6, "A miss")


def test_a_plan_pays_by_its_final_total(night, bob, sara):
    fill_pool(night, 1)
    roll = rolled(night, sara, "plan", "3,3")
    bob.do("aid", roll=roll)
    sara.do("settle", roll=roll, picks=["answer"])
    assert pool(night) == 9 - 6


def test_a_rally_is_offered_only_when_the_pool_can_pay(night, bob, dave, sara, brian):
    fill_pool(night, 2)
    roll = rolled(night, brian, "lawyer", "2,2")
    assert not [each for each in brian.buttons() if each.startswith("Rally")]
    with pytest.raises(Refusal, match="takes 3 teamwork, and the pool has 2"):
        brian.do("rally", roll=roll)


def test_if_someone_declines_nobody_pays_and_the_roller_picks_again(night, rally, bob, dave, brian):
    bob.do("answer-rally", roll=rally, pays=True)
    dave.do("answer-rally", roll=rally)
    assert (pool(night), night.result.total) == (3, 7)
    assert "Make another move" in brian.buttons()


def test_someone_who_spent_on_the_roll_has_paid(night, rally, bob, dave, sara):
    bob.do("aid", roll=rally)
    dave.do("answer-rally", roll=rally, pays=True)
    sara.do("answer-rally", roll=rally, pays=True)
    assert (pool(night), night.result.total) == (0, 10)


def test_sabotage_that_makes_it_a_miss_ends_the_rally(night, rally, bob):
    bob.do("sabotage", roll=rally)
    assert (night.get(Roll).rally, pool(night)) == (None, 2)


def test_a_rally_does_not_wait_for_someone_who_is_away(night, rally, bob, dave, sara, brian):
    bob.do("answer-rally", roll=rally, pays=True)
    dave.do("answer-rally", roll=rally, pays=True)
    night.gm.do("rule", row=sara.character, dial="away", to=True)
    assert "Finish the rally" in brian.buttons()
    brian.do("rally", roll=rally)
    assert (pool(night), night.result.total) == (1, 10)
