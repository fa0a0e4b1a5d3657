from fractions import Fraction

import pytest

from games.tavern_tales import rules
from games.tavern_tales.models import Challenge, Shortcut, Tale
from games.tavern_tales.rules import Difficulty, Outcome
from tavern.play.refusal import Refusal
from tests.tavern_tales.table import (
    challenge,
    condition,
    drawn,
    good_tale,
    key,
    offered,
    shortcut,
    tell,
    track,
)


def rolled(night):
    return night.result.total, [tale.fortune for tale in night.state.all(Tale)]


def test_a_normal_roll_keeps_the_middle_die(night, hessa):
    hessa.do("roll", attribute="spirit", faces="4,12,19")
    assert rolled(night) == (14, ["good"])


def test_an_audacious_roll_keeps_the_lowest_die(night, hessa):
    hessa.do("roll", attribute="spirit", approach="audacious", faces="4,12,19")
    assert rolled(night) == (6, ["bad"])


def test_bolstered_pays_for_audacity_which_marks_three_boxes(night, hessa):
    night.set(hessa.character, bolstered=True)
    hessa.do("roll", attribute="spirit", approach="audacious", bolstered=True, faces="4,12,19")
    assert rolled(night) == (14, ["good"])
    tell(hessa, night.get(Tale), "mark", challenge(night))
    assert challenge(night).marked == 3
    assert not hessa.character.bolstered


def test_a_bolstering_roll_keeps_the_highest_die_and_cannot_mark(night, hessa):
    way = shortcut(night)
    hessa.do("roll", attribute="mind", approach="bolstering", faces="3,7,11")
    assert rolled(night) == (10, ["good", "bad"])
    tale = night.get(Tale, fortune="good")
    for effect, target in [("mark", challenge(night)), ("take_shortcut", way)]:
        assert key(effect, target) not in offered(night, tale)
        with pytest.raises(Refusal, match="bolstering action cannot mark"):
            tell(hessa, tale, effect, target)


def test_disadvantage_goes_no_lower_than_difficult_and_is_used_up(night, hessa):
    night.set(hessa.character, disadvantage=True)
    hessa.do("roll", attribute="finesse", difficulty="difficult", faces="8,15,20")
    assert rolled(night) == (9, ["bad"])
    assert not hessa.character.disadvantage


def test_a_shortcut_finishes_a_challenge_and_its_extra_box_is_lost(night, hessa):
    night.set(challenge(night), level=5, marked=3)
    tell(hessa, good_tale(hessa), "take_shortcut", shortcut(night))
    assert (challenge(night).marked, challenge(night).is_complete) == (5, True)
    assert night.state.all(Shortcut) == []


def test_a_good_tale_cannot_clear_a_lingering_condition(night, hessa):
    condition(hessa)
    tale = good_tale(hessa)
    assert drawn(hessa) == "[X][ ][ ]"
    assert key("clear", track(hessa)) not in offered(night, tale)
    with pytest.raises(Refusal, match="no marked box"):
        tell(hessa, tale, "clear", track(hessa))


def test_a_cure_of_cl_2_is_refused_naming_cl_3(night, hessa):
    chill = condition(hessa)
    with pytest.raises(Refusal, match="CL 3"):
        hessa.do("seek-cure", condition=chill, level=2)
    assert night.state.all(Challenge, cures_id=chill.id) == []


def test_the_odds_at_plus_one():
    assert rules.odds(1, Difficulty.NORMAL) == {
        Outcome.BAD: Fraction(44, 125),
        Outcome.BOTH: Fraction(37, 125),
        Outcome.GOOD: Fraction(44, 125),
    }
