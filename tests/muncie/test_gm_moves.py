import pytest

from games.muncie.models import Character, Note, Roll
from tavern.play.refusal import Refusal
from tests.muncie.conftest import fill_pool, pool, rolled


def needs(night):
    return night.gm.page().select_one('[data-region="needs"]').text


@pytest.mark.parametrize("move", ["hook", "unexpected", "danger", "bone", "advance-time"])
def test_any_move_pays_for_a_miss_and_settles_it(night, bob, dave, move):
    fill_pool(night, 1)
    roll = rolled(night, bob, "hack", "3,3")
    assert "You owe a move" in needs(night)
    night.gm.do(move)
    assert "You owe" not in needs(night)
    with pytest.raises(Refusal, match="settled already"):
        dave.do("aid", roll=roll)


def test_two_misses_are_owed_two_moves(night, bob):
    rolled(night, bob, "hack", "1,1")
    rolled(night, bob, "hack", "1,1")
    night.gm.do("bone")
    assert "You owe" in needs(night)
    night.gm.do("bone")
    assert "You owe" not in needs(night)
    assert pool(night) == 2


def test_the_first_to_follow_a_hook_takes_a_forward(night, bob, dave):
    night.gm.do("hook", text="A trail of icing")
    hook = night.get(Note)
    assert "A trail of icing" in night.screen().text
    bob.do("follow-hook", hook=hook)
    with pytest.raises(Refusal, match="got to that hook first"):
        dave.do("follow-hook", hook=hook)
    assert rolled(night, bob, "hack", "3,3").total == 7


def test_danger_lasts_for_the_scene_and_advancing_time_opens_the_next(night):
    night.open_scene(1)
    night.gm.do("danger", text="Smoke")
    night.gm.do("advance-time")
    assert night.state.scene.name == "The Dragon's Larder"
    assert [note.kind for note in night.state.all(Note)] == ["time"]


def test_someone_who_is_out_recovers_only_after_the_scene(night, bob):
    night.open_scene(2)
    for _ in range(2):
        night.gm.do("damage", heroes=[bob.character])
    with pytest.raises(Refusal, match="Knuckles is out"):
        bob.do("move", move="hack")
    assert rolled(night, bob, "hack", "3,3", switch=True).who == "Bob"
    with pytest.raises(Refusal, match="once the scene has ended"):
        bob.do("recover")
    night.open_scene(3)
    bob.do("recover")
    assert bob.character.hero_health == "fine"


def test_the_panel_still_works_with_the_gms_character_out(night, bob):
    for _ in range(2):
        night.gm.do("damage", gamers=[night.gm.character])
    night.gm.do("bone")
    assert (night.gm.character.is_out, pool(night)) == (True, 1)


@pytest.mark.parametrize(
    ("scores", "problem"),
    [((1, 1, 1), r"add up to \+2; these make \+3"), ((4, -1, -1), "from −2 to 3")],
)
def test_the_builder_refuses_illegal_scores(night, scores, problem):
    named = dict(zip(("intelligence", "wisdom", "charisma"), scores, strict=True))
    with pytest.raises(Refusal, match=problem):
        night.join("Pete").do("build", name="Pete", **named)


def test_the_five_ready_made_characters(night):
    assert {
        each.name: (each.hero, each.intelligence, each.wisdom, each.charisma)
        for each in night.state.all(Character)
    } == {
        "B.A. Felton": ("", 2, 2, -2),
        "Bob": ("Knuckles", 0, 1, 1),
        "Dave": ("El Ravager", -1, 1, 2),
        "Sara": ("Justinia", 1, 2, -1),
        "Brian": ("Teflon Billy", 3, -2, 1),
    }


def test_damage_for_a_miss_pays_for_that_miss_and_only_while_it_is_one(night, bob, dave):
    first, second = rolled(night, dave, "hack", "1,1"), rolled(night, bob, "hack", "3,3")
    night.gm.do("nudge", roll=second, by=1)
    assert (night.result.total, night.result.outcome) == (7, "A hit")
    with pytest.raises(Refusal, match="no longer a miss"):
        night.gm.do("damage", gamers=[bob.character], miss=second)
    night.gm.do("nudge", roll=second, by=-1)
    night.gm.do("damage", gamers=[bob.character], miss=second)
    assert night.state.all(Roll) == [first]


def test_a_call_does_not_hide_picks_and_an_overtaken_hit_is_told(night, sara):
    night.gm.do("call", move="notice")
    rolled(night, sara, "plan", "5,5")
    assert "One honest answer from the GM" in sara.page().text
    rolled(night, sara, "notice", "1,1")
    assert "The plan earns 6 teamwork" in night.told


def test_cutting_to_muncie_remembers_the_game(night):
    night.gm.do("set-world", setting="Cattlepunk")
    night.gm.do("set-world")
    assert "Cut to Cattlepunk" in night.gm.buttons()


def test_a_copy_does_not_share_its_hero(night):
    night.join("Zed").do("take-copy", original="Bob", name="Zed")
    assert night.get(Character, name="Zed").called(in_game=True) == "Zed's hero"
