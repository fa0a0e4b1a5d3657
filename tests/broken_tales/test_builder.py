import pytest
from bs4 import BeautifulSoup

from games.broken_tales.models import Descriptor
from games.broken_tales.panels import rolls
from tavern.pages.parts import View, render
from tavern.play.draft import Draft
from tavern.tables.models import Call
from tests.kit import as_sent


@pytest.fixture
def builder(night, garou, pig):
    def builder(is_gm=False, **draft):
        return rolls(View(night.state, is_gm, Draft(as_sent(draft))), garou.character)

    return builder


def test_garou_is_warned_before_a_check_that_cannot_reach_the_ol(builder):
    drawn = builder(soma=1)
    assert drawn.ladder.warns
    assert drawn.ladder.verdict.startswith("1 short")
    assert (drawn.buttons[0].label, drawn.buttons[0].hint) == ("Give up", "and fail, spend 1 Soma")


@pytest.mark.parametrize(
    ("dice", "zone"), [(0, "Failure"), (1, "Cost"), (2, "Success"), (3, "Increment")]
)
def test_each_die_takes_garou_one_outcome_up_the_ladder(builder, dice, zone):
    ladder = builder(soma=1, dice=dice).ladder
    assert [each.name for each in ladder.zones if each.reached] == [zone]
    assert ladder.warns is (dice == 0)


def test_the_ladder_tells_free_successes_from_soma_and_dice(builder, nose):
    zones = builder(against=5, descriptors=[nose], soma=2, dice=1).ladder.zones
    assert [each.rungs for each in zones] == [
        ("free", "free", "free", "soma"),
        ("soma",),
        ("risk",),
        ("",),
    ]


def test_what_goes_past_an_increment_draws_a_warning(builder):
    assert builder(soma=1, dice=5).ladder.verdict == "2 dice add nothing but risk."
    assert builder(soma=5).ladder.verdict == "1 Soma would buy nothing."


def test_with_odds_on_each_number_of_dice_has_its_chance(night, builder):
    night.set(night.state.stage, odds="everyone")
    drawn = builder(soma=1, dice=2)
    assert [each.chance for each in drawn.dice[:5]] == ["0%", "83%", "69%", "58%", "48%"]
    assert "69%" in drawn.buttons[-1].hint


@pytest.mark.parametrize(
    ("switch", "is_gm", "shown"),
    [("hidden", False, False), ("hidden", True, False), ("gm", False, False), ("gm", True, True)],
)
def test_odds_are_sent_only_to_those_who_may_see_them(night, builder, switch, is_gm, shown):
    night.set(night.state.stage, odds=switch)
    assert ("%" in render(builder(is_gm, soma=1, dice=2), night.table.code)) is shown


def test_only_the_soma_left_after_a_gift_is_offered(builder, howl):
    assert [each.number for each in builder(gifts=[howl]).soma] == [0, 1, 2, 3, 4, 5]
    assert (
        builder(gifts=[howl], soma=6).buttons[-1].why_not == "That takes 7 Soma, and Garou has 6."
    )


def test_a_deleted_threat_stops_the_button_until_another_is_chosen(night, builder, pig):
    night.gm.do("remove", row=pig)
    page = BeautifulSoup(render(builder(against=pig, dice=2), night.table.code), "html.parser")
    assert not page.select(".commit button:not([disabled])")
    assert "That threat has left the scene" in page.text
    assert page.select_one("option[selected]").text == "Choose again…"


def test_between_checks_a_beaten_threat_gives_way_to_the_default(night, builder, pig):
    night.set(pig, defeated=True)
    drawn = builder(against=pig)
    assert (drawn.facing.chosen, drawn.buttons[0].why_not) == ("5", "")


def test_a_call_sets_the_ladder_but_blocks_no_other_check(night, builder):
    night.gm.do("call", against=7, shift=1)
    called, own = builder(), builder(instead="on")
    assert (dict(called.buttons[0].values)["call"], called.ladder.opposition) == (
        night.get(Call).id,
        8,
    )
    assert (dict(own.buttons[0].values)["call"], own.ladder.opposition) == ("", 3)


def test_a_nonsense_draft_is_drawn_as_a_blank_one(night, builder):
    others = night.state.all(Descriptor)[0]
    assert builder(dice=10**9, soma="x", kind="?", descriptors=[others]) == builder()


@pytest.mark.parametrize(
    ("draft", "small", "big"),
    [
        ({}, "Give up", "You need 2 more successes"),
        ({"dice": 1}, "Roll anyway", "You need 1 more success"),
    ],
)
def test_the_big_button_never_makes_a_check_that_must_fail(builder, draft, small, big):
    offered = [(each.label, bool(each.why_not)) for each in builder(**draft).buttons]
    assert offered == [(small, False), (big, True)]


@pytest.mark.parametrize(
    ("soma", "label"), [(2, "Succeed at a cost"), (3, "Succeed"), (4, "Succeed with an Increment")]
)
def test_with_no_dice_the_button_names_the_certain_outcome(builder, soma, label):
    assert [each.label for each in builder(soma=soma).buttons] == [label]


def test_the_numbers_that_just_reach_an_outcome_are_marked(builder):
    drawn = builder(soma=1)
    dice = {each.number: each.reaches.key for each in drawn.dice if each.reaches}
    assert dice == {1: "cost", 2: "standard", 3: "increment"}
    assert [each.number for each in drawn.soma if each.reaches] == [2, 3, 4]


@pytest.mark.parametrize(("dice", "most"), [(5, 6), (6, 13), (12, 13), (13, 20), (20, 20)])
def test_the_dice_grow_a_row_at_a_time(builder, dice, most):
    assert builder(dice=dice).dice[-1].number == most


def test_the_chosen_opponent_outlasts_a_call(night, builder):
    night.gm.do("call", against=3)
    aimed = builder(against=7).aimed
    night.gm.do("remove", row=night.get(Call))
    assert builder(aimed=aimed).facing.chosen == "7"
