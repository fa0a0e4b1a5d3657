import json

import pytest
from bs4 import BeautifulSoup

from tavern.dice import Keep
from tavern.dice.tapes import ImpossibleFaces, MoreDice, TypedTape
from tavern.play.refusal import Refusal


@pytest.mark.parametrize(
    ("faces", "problem"),
    [
        ("7", "d6 cannot show 7"),
        ("0", "cannot show 0"),
        ("1,2", "takes 1 die"),
        ("1;2", "more dice"),
        ("x", "as a number"),
    ],
)
def test_impossible_faces_are_refused(night, ann, faces, problem):
    with pytest.raises(Refusal, match=problem):
        ann.do("kick", faces=faces)


def test_the_pad_stores_nothing_and_carries_the_input(night, ann):
    ann.do("real-dice", on=True)
    entries = night.table.entries.count()
    pad = BeautifulSoup(ann.post("kick", bonus=2).content, "html.parser")
    assert night.table.entries.count() == entries
    carried = {each["name"]: each["value"] for each in pad.select("input")}
    ann.do("kick", **carried, **json.loads(pad.select("button")[3]["hx-vals"]))
    assert night.result.total == 4 + 2
    assert "real dice" in night.screen().select_one("[data-entry]").text


def test_the_gm_can_forbid_real_dice_and_still_use_them(night, ann):
    ann.do("real-dice", on=True)
    night.gm.do("rule", row=night.state.stage, dial="real_dice", to="False")
    with pytest.raises(Refusal, match="turned real dice off"):
        ann.do("kick", faces="6")
    assert ann.post("kick").status_code == 204
    night.gm.do("kick", character=ann.character, faces="6")
    assert night.result.total == 6


def test_where_one_die_is_kept_that_one_is_enough():
    assert TypedTape("12").throw(3, 20, Keep.MIDDLE).value == 12
    assert TypedTape("19, 4 12").throw(3, 20, Keep.MIDDLE).value == 12


def test_a_tape_that_runs_out_says_what_to_roll_next():
    tape = TypedTape("20;3")
    tape.throw(1, 20)
    with pytest.raises(MoreDice) as more:
        tape.throw(2, 6)
    assert (more.value.sides, more.value.with_face(5)) == (6, "20;3,5")


def test_a_wall_of_faces_is_refused_unread():
    with pytest.raises(ImpossibleFaces, match="at most 1000"):
        TypedTape("1," * 501)
