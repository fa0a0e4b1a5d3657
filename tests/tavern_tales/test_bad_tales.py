import pytest

from games.tavern_tales import picks
from games.tavern_tales.models import Challenge, Character, Condition, Item, Shortcut, Story, Tale
from tavern.play.refusal import Refusal
from tests.tavern_tales.table import (
    CROWD,
    bad_tale,
    challenge,
    drawn,
    good_tale,
    key,
    offered,
    shortcut,
    tell,
    track,
)


def test_new_challenges_start_at_cl_3_and_a_setback_adds_one(night, hessa):
    tell(hessa, bad_tale(hessa), "new_challenge", name="Fog")
    tell(hessa, bad_tale(hessa), "subchallenge", challenge(night), name="The dog")
    tell(hessa, bad_tale(hessa), "setback", challenge(night))
    fog, dog = challenge(night, "Fog"), challenge(night, "The dog")
    assert (fog.level, fog.parent, fog.scene) == (3, None, night.state.scene)
    assert (dog.level, dog.parent) == (3, challenge(night))
    assert challenge(night).level == 6


def test_a_box_goes_from_empty_to_marked_to_lingering_to_permanent(night, hessa):
    first = bad_tale(hessa)
    assert key("linger", track(hessa)) not in offered(night, first)
    tell(hessa, first, "lose_resource", track(hessa))
    assert drawn(hessa) == "[/][ ][ ]"
    tell(hessa, bad_tale(hessa), "linger", track(hessa), name="Sick")
    assert drawn(hessa) == "[X][ ][ ]"
    sick = night.get(Condition, name="Sick")
    tell(hessa, bad_tale(hessa), "escalate", sick)
    assert drawn(hessa) == "[∎][ ][ ]"
    assert key("escalate", sick) not in offered(night, bad_tale(hessa))


def test_a_full_track_cannot_take_a_mark(night, hessa):
    night.set(track(hessa), marks=3)
    with pytest.raises(Refusal, match="Health has no empty box"):
        tell(hessa, bad_tale(hessa), "lose_resource", track(hessa))


def test_a_bad_tale_cannot_fall_on_a_friend(hessa, odo):
    with pytest.raises(Refusal, match="not possible"):
        tell(hessa, bad_tale(hessa), "lose_resource", track(odo))


def test_the_sheet_notes_what_went_missing(night, hessa):
    rope = night.get(Item, name="Coil of rope")
    tell(hessa, bad_tale(hessa), "lose_equipment", rope)
    tell(hessa, bad_tale(hessa), "lose_equipment", name="Left boot")
    assert [item.name for item in night.state.all(Item, lost=True)] == ["Coil of rope", "Left boot"]
    assert key("lose_equipment", rope) not in offered(night, bad_tale(hessa))


def test_a_golden_opportunity_can_be_lost_only_if_there_is_one(night, hessa):
    tale = bad_tale(hessa)
    assert "lost_opportunity" not in picks.options(tale, picks.legal(night.state, tale))
    way = shortcut(night)
    assert "lost_opportunity" in picks.options(tale, picks.legal(night.state, tale))
    tell(hessa, tale, "lose_shortcut", way, option="lost_opportunity")
    assert night.state.all(Shortcut) == []


def test_a_project_fills_a_box_at_a_time_and_then_comes_to_pass(night, hessa):
    crowd = challenge(night, CROWD)
    night.set(crowd, marked=2)
    tell(hessa, bad_tale(hessa, approach="audacious"), "advance_project", crowd)
    assert challenge(night, CROWD).marked == 3
    tell(hessa, bad_tale(hessa), "advance_project", crowd)
    assert night.result.outcome == "It comes to pass"
    assert key("advance_project", crowd) not in offered(night, bad_tale(hessa))


def test_sitting_out_waits_for_the_players_word_and_is_not_for_ever(night, hessa):
    tale = bad_tale(hessa)
    tell(hessa, tale, "sit_out")
    assert not hessa.character.is_out
    hessa.do("fate", tale=tale, accept="sitting_out")
    with pytest.raises(Refusal, match="sitting out"):
        good_tale(hessa)
    hessa.do("rejoin")
    assert good_tale(hessa).fortune == "good"


def test_a_player_may_turn_down_the_death_that_the_gm_proposes(night, hessa):
    tale = bad_tale(hessa)
    hessa.do("ask-gm", tale=tale)
    tell(night.gm, tale, "retire")
    hessa.do("fate", tale=tale)
    assert (hessa.character.is_gone, night.get(Tale).waits_for) == (False, "gm")
    with pytest.raises(Refusal, match="had its answer"):
        hessa.do("fate", tale=tale, accept="retired")


def test_a_retired_character_owes_no_tales_and_only_the_gm_brings_them_back(night, hessa):
    good_tale(hessa)
    tale = bad_tale(hessa)
    tell(hessa, tale, "retire")
    hessa.do("fate", tale=tale, accept="retired")
    assert (hessa.character.is_gone, night.state.all(Tale)) == (True, [])
    with pytest.raises(Refusal, match="left the story"):
        hessa.do("rejoin")
    night.gm.do("rule", row=hessa.character, dial="standing", to="playing")
    assert not hessa.character.is_out


def test_asking_the_gm_hands_the_tale_over(night, hessa):
    tale = bad_tale(hessa)
    hessa.do("ask-gm", tale=tale)
    with pytest.raises(Refusal, match="GM's to tell"):
        tell(hessa, tale, "disadvantage")
    tell(night.gm, tale, "disadvantage")
    assert hessa.character.disadvantage


def test_a_table_option_gives_the_gm_every_bad_tale(night, hessa):
    night.gm.do("rule", row=night.get(Story), dial="gm_tells_bad_tales", to="True")
    hessa.do("roll", attribute="brawn", faces="8")
    waiting = {tale.fortune: tale.waits_for for tale in night.state.all(Tale)}
    assert waiting == {"good": "player", "bad": "gm"}


def test_a_subchallenge_is_hidden_with_its_challenge(night, hessa):
    dog = night.add(Challenge(name="The dog", parent=challenge(night), scene=night.state.scene))
    night.set(challenge(night), revealed=False)
    assert not [each for each in offered(night, bad_tale(hessa)) if dog.id in each]


def test_the_tale_of_a_hidden_character_is_told_to_the_gm_alone(night):
    wren = night.get(Character, name="Wren")
    night.set(wren, revealed=False)
    night.gm.do("roll", character=wren, attribute="mind", faces="1")
    tell(night.gm, night.get(Tale), "disadvantage")
    assert night.get(Character, name="Wren").disadvantage
    assert [record.audience for record in night.log.records[:2]] == ["private", "private"]


def test_a_yes_to_sitting_out_is_no_yes_to_leaving_for_good(night, hessa):
    tale = bad_tale(hessa)
    tell(hessa, tale, "sit_out")
    tell(night.gm, tale, "retire")
    with pytest.raises(Refusal, match="question has changed"):
        hessa.do("fate", tale=tale, accept="sitting_out")
    assert not hessa.character.is_out


def test_unnamed_conditions_are_told_apart_across_tracks(night, hessa):
    for name in ("Health", "Wits"):
        night.set(track(hessa, name), marks=1)
        tell(hessa, bad_tale(hessa), "linger", track(hessa, name))
    assert [each.name for each in night.state.all(Condition)] == ["Affliction", "Affliction 2"]


def test_the_gm_tells_a_bad_tale_by_revealing_a_prepared_threat(night, hessa):
    twins, tale = challenge(night, "Catch the miller's twins"), bad_tale(hessa)
    hessa.do("ask-gm", tale=tale)
    assert "Reveal “Catch the miller's twins”" in night.gm.buttons()
    night.gm.do("spring-threat", tale=tale, threat=twins)
    assert "A new challenge: Catch the miller's twins" in night.told
    assert twins in night.state.revealed(Challenge)
    assert night.state.all(Tale) == []
    with pytest.raises(Refusal, match="hidden no longer"):
        night.gm.do("spring-threat", tale=bad_tale(hessa), threat=twins)
