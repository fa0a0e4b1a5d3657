import pytest

from tavern.play.refusal import Refusal, WrongSeat
from tavern.tables.models import Call
from tests.kit import Night
from tests.toy.models import Door


def test_a_ruling_is_an_intention_that_stays_in_range(night, ann):
    shown = ann.character
    ann.do("kick", faces="1")
    night.gm.do("rule", row=shown, dial="bruises", by=1)
    assert (ann.character.bruises, night.told) == (2, "Ruling: Boot, bruises 1 → 2.")
    night.gm.do("rule", row=shown, dial="bruises", by=-5)
    with pytest.raises(Refusal, match="already 0"):
        night.gm.do("rule", row=shown, dial="bruises", by=-1)


def test_only_a_declared_dial_can_be_ruled_on(night, ann):
    with pytest.raises(Refusal, match="out of date"):
        night.gm.do("rule", row=ann.character, dial="position", by=1)


def test_revealing_something_tells_the_table(night):
    night.open_scene()
    door = night.get(Door, revealed=False, scene_id=night.state.scene.id)
    night.gm.do("rule", row=door, dial="broken", to=True)
    assert "secret door" not in night.screen().text
    night.gm.do("rule", row=door, dial="revealed", to=True)
    assert "Revealed: A secret door." in night.screen().text


def test_an_edit_saves_only_what_was_typed(night, ann):
    shown = {"initial-name": "Boot", "initial-notes": "", "notes": ""}
    night.set(ann.character, notes="Written meanwhile")
    night.gm.do("edit", row=ann.character, name="Wellington", **shown)
    assert (ann.character.name, ann.character.notes) == ("Wellington", "Written meanwhile")


def test_a_player_edits_nothing_of_anothers(db):
    night = Night("muncie")
    bob, dave = night.party(2)
    with pytest.raises(WrongSeat):
        bob.do("edit", row=dave.character, name="Fool")


def test_a_call_gathers_its_results_and_skips_whoever_is_away(db):
    night = Night("muncie")
    bob, dave, sara = night.party(3)
    night.gm.do("rule", row=sara.character, dial="away", to=True)
    night.gm.do("call", move="notice")
    night.gm.do("call", move="hack", characters=[bob.character])
    assert bob.page().select_one("[data-buzz]").text == "The GM calls for Notice Something"
    assert not sara.page().select("[data-buzz]")

    bob.do("move", move="notice", faces="1,1")
    assert bob.page().select_one("[data-buzz]").text == "The GM calls for Hack and Slash"
    dave.do("move", move="notice", faces="5,5")
    answers = night.screen().select_one(".call").select("li")
    assert [" ".join(each.text.split()) for each in answers] == [
        "Bob 3 A miss",
        "Dave 11 A critical hit",
    ]
    dave.do("move", move="convince")
    assert [call.label for call in night.state.all(Call)] == ["Hack and Slash"]


def test_going_away_and_coming_back_are_told_plainly(night, ann):
    night.gm.do("rule", row=ann.character, dial="away", to=True)
    assert night.told == "Boot is away."
    night.gm.do("rule", row=ann.character, dial="away", to="False")
    assert night.told == "Boot is back."


def test_a_table_option_is_not_told_as_a_ruling(night):
    night.gm.do("rule", row=night.state.stage, dial="daylight", to=True)
    assert night.told == "Daylight on the screen: on."
