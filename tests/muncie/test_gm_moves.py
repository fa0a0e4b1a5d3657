import pytest

from games.muncie.models import Character, Note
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
