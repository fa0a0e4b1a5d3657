import pytest

from games.muncie import rules
from games.muncie.models import Bonus, Foe, Note, Party, Roll
from games.muncie.rules import Outcome
from tavern.play.refusal import Refusal
from tests.muncie.conftest import pool, rolled


@pytest.mark.parametrize(
    ("total", "outcome"),
    [(-1, "miss"), (6, "miss"), (7, "partial"), (9, "partial"), (10, "critical"), (15, "critical")],
)
def test_the_total_decides(total, outcome):
    assert rules.judge(total) is Outcome[outcome.upper()]


@pytest.mark.parametrize(
    ("move", "score"), [("convince", -1), ("hack", 1), ("notice", 2), ("plan", 2), ("lawyer", 1)]
)
def test_each_move_adds_its_score(night, sara, move, score):
    assert rolled(night, sara, move, "2,3").total == 5 + score


def test_the_scene_decides_who_rolls_and_a_player_may_switch(night, bob):
    night.open_scene(1)
    assert rolled(night, bob, "hack", "1,1").who == "Bob"
    assert rolled(night, bob, "hack", "1,1", switch=True).who == "Knuckles"
    night.open_scene(2)
    assert rolled(night, bob, "hack", "1,1").who == "Knuckles"
    assert rolled(night, night.gm, "hack", "1,1").who == "B.A. Felton"


def test_a_villain_must_be_damaged_before_being_taken_out(night, bob):
    night.open_scene(2)
    chef = night.get(Foe, name="Chef Grizzlegut")
    roll = rolled(night, bob, "hack", "6,6")
    with pytest.raises(Refusal, match="undamaged"):
        bob.do("settle", roll=roll, picks=[f"take-out:{chef.id}", "hinder"])
    bob.do("settle", roll=roll, picks=[f"damage:{chef.id}"])
    roll = rolled(night, bob, "hack", "4,4")
    with pytest.raises(Refusal, match="no longer possible"):
        bob.do("settle", roll=roll, picks=[f"damage:{chef.id}"])
    bob.do("settle", roll=roll, picks=[f"take-out:{chef.id}"])
    assert night.get(Foe, id=chef.id).health == "out"


def test_two_picks_must_differ_and_a_partial_hit_gives_one(night, bob, dave):
    roll = rolled(night, bob, "hack", "6,6")
    with pytest.raises(Refusal, match="different"):
        bob.do("settle", roll=roll, picks=["damage", f"damage:{dave.character.id}"])
    roll = rolled(night, bob, "hack", "4,4")
    with pytest.raises(Refusal, match="gives 1 pick"):
        bob.do("settle", roll=roll, picks=["damage", "hinder"])


def test_mooks_fall_three_at_a_time_unless_changed(night, bob):
    night.open_scene(2)
    kobolds = night.get(Foe, name="Kobold scullions")
    for mooks, left in [(None, 5), (1, 4), (9, 0)]:
        roll = rolled(night, bob, "hack", "4,4")
        bob.do("settle", roll=roll, picks=[f"mooks:{kobolds.id}"], mooks=mooks)
        assert night.get(Foe, id=kobolds.id).mooks == left


def test_a_hidden_foe_is_no_target(night, bob):
    night.open_scene(1)
    terriers = night.get(Foe, revealed=False, scene_id=night.state.scene.id)
    with pytest.raises(Refusal, match="no longer possible"):
        bob.do("settle", roll=rolled(night, bob, "hack", "4,4"), picks=[f"mooks:{terriers.id}"])


def test_attacking_a_friend_hurts_whoever_is_in_that_world(night, bob, dave):
    night.open_scene(2)
    bob.do("settle", roll=rolled(night, bob, "hack", "4,4"), picks=[f"damage:{dave.character.id}"])
    assert (dave.character.gamer_health, dave.character.hero_health) == ("fine", "damaged")


def test_a_refused_offer_gives_a_forward_that_may_be_held_back(night, bob):
    bob.do("settle", roll=rolled(night, bob, "convince", "4,4"), picks=["offer"], subject="Darlene")
    assert rolled(night, bob, "hack", "1,1").total == 2
    offer = night.get(Bonus)
    bob.do("offer-refused", offer=offer)
    assert rolled(night, bob, "hack", "1,1", hold=[offer]).total == 2
    assert rolled(night, bob, "hack", "1,1").total == 3
    assert rolled(night, bob, "hack", "1,1").total == 2


def test_forwards_stack_and_one_with_no_subject_cannot_be_held(night, bob):
    first, _ = (night.add(Bonus(character=bob.character)) for _ in range(2))
    assert rolled(night, bob, "hack", "1,1", hold=[first]).total == 4


def test_what_was_spotted_may_be_held_back_before_it_is_settled(night, bob):
    rolled(night, bob, "notice", "4,4")
    assert rolled(night, bob, "hack", "1,1", hold_spotted=True).total == 2
    assert rolled(night, bob, "hack", "1,1").total == 3


def test_ongoing_lasts_until_the_session_ends(night, bob):
    bob.do("settle", roll=rolled(night, bob, "plan", "6,5"), picks=["ongoing", "teamwork"])
    assert pool(night) == 12 - 6 + 1
    assert [rolled(night, bob, "hack", "1,1").total for _ in range(2)] == [3, 3]
    night.gm.do("end-session")
    assert rolled(night, bob, "hack", "1,1").total == 2


def test_a_missed_plan_is_used_up_and_earns_nothing(night, bob):
    rolled(night, bob, "plan", "1,1")
    rolled(night, bob, "hack", "4,4")
    assert (pool(night), night.get(Party).moves_owed) == (0, 1)
    with pytest.raises(Refusal, match="once a session"):
        bob.do("move", move="plan")


def test_a_fact_outlasts_the_scene_until_the_gm_clears_it(night, brian):
    roll = rolled(night, brian, "lawyer", "4,4")
    with pytest.raises(Refusal, match="0 picks"):
        brian.do("settle", roll=roll, picks=["another-move"])
    brian.do("settle", roll=roll, fact="Ladles are martial weapons")
    night.open_scene(2)
    assert "Ladles" in night.screen().select_one('[data-region="board"]').text
    night.gm.do("remove", row=night.get(Note))
    assert "Ladles" not in night.screen().select_one('[data-region="board"]').text


def test_a_fact_that_is_overtaken_by_the_next_roll_still_stands(night, brian):
    rolled(night, brian, "lawyer", "4,4")
    rolled(night, brian, "hack", "4,4")
    assert night.get(Note).kind == "fact"


def test_a_settled_roll_cannot_be_settled_again_or_by_another(night, bob, dave):
    roll = rolled(night, bob, "hack", "4,4")
    with pytest.raises(Refusal, match="settled already"):
        dave.do("settle", roll=roll)
    bob.do("settle", roll=roll)
    with pytest.raises(Refusal, match="settled already"):
        bob.do("settle", roll=roll)
    assert night.state.all(Roll) == []


@pytest.mark.parametrize(
    ("odds", "player", "gm"), [("hidden", 0, 0), ("gm", 0, 1), ("everyone", 1, 1)]
)
def test_odds_follow_the_tables_switch(night, bob, odds, player, gm):
    night.set(night.state.stage, odds=odds)
    label = "Hack and Slash +0 · 58%"
    assert bob.buttons().count(label) == player
    assert night.gm.buttons(f"gm/as/{bob.character.id}/").count(label) == gm


def test_odds_follow_the_chosen_modifiers(night, bob):
    night.set(night.state.stage, odds="everyone")
    drawn = bob.client.get(night.url("regions/"), {"page": "phone", "only": "rolls", "bonus": 4})
    assert "+4 · 97%" in drawn.json()["regions"]["rolls"]
