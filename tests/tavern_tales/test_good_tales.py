import pytest

from games.tavern_tales import picks
from games.tavern_tales.models import Challenge, Item, Shortcut, Tale, Trait
from games.tavern_tales.rules import Option
from tavern.play.refusal import Refusal, WrongSeat
from tests.tavern_tales.table import (
    CROWD,
    challenge,
    drawn,
    good_tale,
    key,
    offered,
    shortcut,
    tell,
    track,
)


def first_suggestion(night, tale, option):
    return picks.suggested(tale, Option(option), picks.legal(night.state, tale))[0].key


@pytest.mark.parametrize(
    ("approach", "by_shortcut", "boxes"),
    [("normal", False, 1), ("audacious", False, 3), ("normal", True, 3), ("audacious", True, 3)],
)
def test_a_mark_is_one_box_or_three_and_never_more(night, hessa, approach, by_shortcut, boxes):
    pick = ("take_shortcut", shortcut(night)) if by_shortcut else ("mark", challenge(night))
    tell(hessa, good_tale(hessa, approach=approach), *pick)
    assert challenge(night).marked == boxes


def test_a_trait_adds_its_boxes_once_and_beyond_the_three(night, hessa):
    night.set(challenge(night), level=10)
    hessa.do("use-trait", trait=night.get(Trait, name="Clear the Deck"))
    assert drawn(hessa, "Grit") == "[/][ ][ ][ ]"
    tell(hessa, good_tale(hessa, approach="audacious"), "mark", challenge(night))
    assert challenge(night).marked == 4
    tell(hessa, good_tale(hessa), "mark", challenge(night))
    assert challenge(night).marked == 5


def test_the_challenge_last_marked_is_suggested_first(night, hessa, odo):
    door = night.add(Challenge(name="The door", scene=night.state.scene))
    tale = good_tale(hessa)
    assert first_suggestion(night, tale, "succeed") == key("mark", challenge(night))
    tell(odo, good_tale(odo), "mark", door)
    assert first_suggestion(night, tale, "succeed") == key("mark", door)


def test_a_shortcut_is_not_suggested_where_it_would_be_wasted(night, hessa):
    way = shortcut(night)
    assert first_suggestion(night, good_tale(hessa), "overcome") == key("take_shortcut", way)
    bold = good_tale(hessa, approach="audacious")
    assert first_suggestion(night, bold, "overcome") == key("mark", challenge(night))


def test_anyone_may_use_a_found_shortcut_once(night, hessa, odo):
    night.set(challenge(night), level=10)
    tell(hessa, good_tale(hessa), "find_shortcut", challenge(night), name="Bacon")
    way, late = night.get(Shortcut, name="Bacon"), good_tale(hessa)
    assert challenge(night).marked == 0
    tell(odo, good_tale(odo), "take_shortcut", way)
    with pytest.raises(Refusal, match=r"shortcut is gone.*still yours to tell"):
        tell(hessa, late, "take_shortcut", way)
    tell(hessa, late, "mark", challenge(night))
    assert challenge(night).marked == 4


def test_a_challenge_finished_meanwhile_leaves_the_tale_with_its_teller(night, hessa, odo):
    night.set(challenge(night), marked=4)
    shortcut(night)
    late = good_tale(hessa)
    tell(odo, good_tale(odo), "mark", challenge(night))
    assert night.result.outcome == "Challenge complete"
    assert night.state.all(Shortcut) == []
    with pytest.raises(Refusal, match=r"sleepers” is complete already.*still yours to tell"):
        tell(hessa, late, "mark", challenge(night))
    assert night.state.all(Tale) == [late]


def test_a_tale_clears_one_mark_of_ones_own_or_a_friends(night, hessa, odo):
    night.set(track(odo), marks=2)
    tell(hessa, good_tale(hessa), "clear", track(odo))
    assert drawn(odo) == "[/][ ][ ]"
    tell(odo, good_tale(odo), "clear", track(odo))
    assert drawn(odo) == "[ ][ ][ ]"


def test_a_gained_track_has_one_box(hessa):
    tell(hessa, good_tale(hessa), "gain_track")
    assert drawn(hessa, "Cover") == "[ ]"


def test_only_the_gm_hands_out_powerful_magic(night, hessa):
    tell(hessa, good_tale(hessa), "gain_item", name="Ladder", magic=True)
    with pytest.raises(WrongSeat):
        hessa.do("give-item", character=hessa.character, name="Clapper", magic=True)
    night.gm.do("give-item", character=hessa.character, name="Clapper", magic=True)
    assert [night.get(Item, name=name).magic for name in ("Ladder", "Clapper")] == [False, True]


def test_anyone_can_be_bolstered_but_it_does_not_stack(night, hessa, odo):
    for friend in (odo, hessa):
        tell(hessa, good_tale(hessa), "bolster", friend.character)
        assert friend.character.bolstered
    bolsters = [each for each in offered(night, good_tale(hessa)) if each.startswith("bolster")]
    assert bolsters == ["bolster"]


def test_a_hidden_challenge_is_refused_just_like_one_that_never_was(night, hessa):
    tale, messages = good_tale(hessa), set()
    for target in (challenge(night, "Catch the miller's twins"), Challenge()):
        with pytest.raises(Refusal) as refusal:
            tell(hessa, tale, "mark", target)
        messages.add(str(refusal.value))
    assert len(messages) == 1


def test_a_good_tale_takes_no_bad_effect_or_option_and_fills_no_project(night, hessa):
    tale = good_tale(hessa)
    for effect, target in [("disadvantage", None), ("mark", challenge(night, CROWD))]:
        with pytest.raises(Refusal, match="not possible"):
            tell(hessa, tale, effect, target)
    with pytest.raises(Refusal, match="does not fit"):
        tell(hessa, tale, "gain_item", option="backfire")


def test_a_tale_is_told_once_and_only_by_its_own_player(hessa, odo):
    tale = good_tale(hessa)
    with pytest.raises(WrongSeat):
        tell(odo, tale, "gain_item")
    tell(hessa, tale, "gain_item")
    with pytest.raises(Refusal, match="told already"):
        tell(hessa, tale, "gain_item")


def test_the_roll_on_show_gains_what_came_of_it(night, hessa):
    tale = good_tale(hessa)
    tell(hessa, tale, "mark", challenge(night), option="succeed")
    assert (night.result.thread, night.result.total) == (tale.thread, 23)
    assert night.result.meaning == "Success! Hessa marks 1 box of “Turn back the sleepers”: 1 of 5."


def test_the_gm_may_give_an_effect_to_a_tale_that_ended_without_one(night, hessa):
    tale = good_tale(hessa)
    tell(hessa, tale, "nothing")
    with pytest.raises(Refusal, match="told already"):
        tell(hessa, tale, "mark", challenge(night))
    tell(night.gm, tale, "mark", challenge(night))
    assert (challenge(night).marked, night.state.all(Tale)) == (1, [])


def test_unnamed_tracks_are_told_apart(hessa):
    for _ in range(2):
        tell(hessa, good_tale(hessa), "gain_track")
    assert (drawn(hessa, "Cover"), drawn(hessa, "Cover 2")) == ("[ ]", "[ ]")


def test_finishing_a_challenge_closes_its_subchallenges(night, hessa):
    twins = challenge(night, "Catch the miller's twins")
    night.set(twins, revealed=True)
    night.add(Shortcut(challenge=twins, name="An oar"))
    night.set(challenge(night), marked=4)
    tell(hessa, good_tale(hessa), "mark", challenge(night))
    assert key("mark", twins) not in offered(night, good_tale(hessa))
    assert night.state.all(Shortcut) == []
    assert "twins" in night.screen().select_one(".tales-track s").get_text()
