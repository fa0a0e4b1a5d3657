import pytest

from games.broken_tales import offers
from games.broken_tales.models import Check, Hunter, Threat
from games.broken_tales.rules import Outcome
from tavern.play.refusal import Refusal
from tavern.tables.models import Call


@pytest.fixture
def score(night, garou, pig):
    """Have Garou reach a total against the Pig Head's OL 3, with no dice."""

    def score(total):
        garou.do("check", against=pig, bonus=total - 1)
        return night.state.all(Check)[-1]

    return score


def test_the_gm_may_waive_the_wound_of_a_failure_even_once_described(night, garou, score):
    night.set(garou.character, wounds="Old scar")
    check = score(2)
    garou.do("describe-wound", wound="Wound 2", words="Torn ear")
    assert garou.character.wound_list == ["Old scar", "Torn ear"]
    night.gm.do("waive", check=check)
    assert garou.character.wound_list == ["Old scar"]
    assert night.result.meaning == "The GM spares Garou the Wound."


@pytest.mark.parametrize(("ruling", "left"), [("heal", 1), ("wound", 3)])
def test_waiving_never_takes_a_different_wound(night, garou, score, ruling, left):
    night.set(garou.character, wounds="Old scar")
    check = score(2)
    night.gm.do(ruling, hunter=garou.character, wound="Wound 2")
    with pytest.raises(Refusal, match="no longer be waived"):
        night.gm.do("waive", check=check)
    assert len(garou.character.wound_list) == left


def test_the_third_wound_puts_a_hunter_out_and_healing_brings_them_back(night, garou, score):
    for out in (False, False, True):
        score(1)
        assert garou.character.is_out is out
    assert not garou.character.is_gone
    night.gm.do("heal", hunter=garou.character, wound="Wound 2")
    assert not garou.character.is_out


def test_the_wound_limit_and_death_are_the_gms_call(night, garou):
    night.set(garou.character, wounds="a\nb\nc")
    night.gm.do("rule", row=garou.character, dial="wound_limit", by=1)
    assert not garou.character.is_out
    night.gm.do("rule", row=garou.character, dial="dead", to=True)
    assert garou.character.is_gone


def test_a_cost_may_be_a_wound(night, garou, score):
    night.gm.do("cost", check=score(3), cost="wound", words="Gored")
    assert garou.character.wound_list == ["Gored"]


def test_a_cost_may_be_a_penalty_on_the_next_check_alone(night, garou, score):
    night.gm.do("cost", check=score(3), cost="penalty")
    score(5)
    assert night.result.total == 4
    score(5)
    assert night.result.total == 5


def test_a_cost_may_be_a_complication_and_is_named_once(night, garou, score):
    check = score(3)
    night.gm.do("cost", check=check, cost="complication", words="The alarm rings")
    assert night.result.meaning == "A complication for Garou: “The alarm rings”"
    assert (garou.character.wounds, garou.character.penalty) == ("", 0)
    with pytest.raises(Refusal, match="settled already"):
        night.gm.do("cost", check=check, cost="wound")


def test_the_next_check_ends_neither_an_unpicked_increment_nor_an_unnamed_cost(night, score):
    cost, increment = score(3), score(5)
    score(4)
    assert offers.pending(night.state, Outcome.COST) == [cost]
    assert offers.pending(night.state, Outcome.INCREMENT) == [increment]


def test_the_end_of_a_scene_says_what_lapsed(night, score):
    for total in (3, 5, 4):
        score(total)
    night.open_scene()
    assert night.told.splitlines()[1:] == ["Garou's cost lapses.", "Garou's Increment lapses."]


def test_an_increment_activates_a_gift_for_free(night, garou, howl, score):
    garou.do("increment", check=score(5), pick="gift", gift=howl)
    assert (night.told, garou.character.soma) == ("Garou activates Howl, for free.", 6)


def test_only_the_roller_picks_an_increment_and_only_once(garou, gothel, score):
    check = score(5)
    with pytest.raises(Refusal):
        gothel.do("increment", check=check)
    garou.do("increment", check=check)
    with pytest.raises(Refusal, match="settled already"):
        garou.do("increment", check=check)


def test_a_standard_success_gives_no_increment(garou, pig, score):
    with pytest.raises(Refusal):
        garou.do("increment", check=score(4), pick="wound", threat=pig)


def test_an_increment_wounds_no_threat_but_the_one_that_was_faced(night, garou, score):
    other = night.add(Threat(name="Bystander"))
    with pytest.raises(Refusal, match="out of reach"):
        garou.do("increment", check=score(5), pick="wound", threat=other)


def test_an_increment_outlives_its_deleted_threat(night, garou, pig, score):
    check = score(5)
    night.gm.do("remove", row=pig)
    with pytest.raises(Refusal, match="still yours"):
        garou.do("increment", check=check, pick="wound", threat=pig)
    garou.do("increment", check=check, pick="effect")
    assert night.told == "Garou gets an added effect."


@pytest.mark.parametrize(("total", "offered"), [(2, False), (3, True), (4, True)])
def test_any_success_lets_the_gm_strike_the_threat(night, score, total, offered):
    check = score(total)
    assert (check in offers.strikable(night.state)) is offered


def test_the_gm_defeats_a_threat_outright_and_the_cost_is_still_owed(night, pig, score):
    check = score(3)
    night.gm.do("strike", check=check, defeat=True)
    assert night.get(Threat, name="Pig Head").defeated
    assert offers.pending(night.state, Outcome.COST) == [check]


def test_a_ruling_on_a_threats_wounds_defeats_it_or_brings_it_back(night, pig):
    for by, defeated in ((+1, True), (-1, False)):
        night.gm.do("rule", row=pig, dial="wounds", by=by)
        assert night.get(Threat, name="Pig Head").defeated is defeated


def test_a_threat_that_the_story_defeated_stays_so_when_its_wounds_change(night, pig):
    night.set(pig, wound_limit=5, wounds=2, defeated=True)
    for by in (+1, -1):
        night.gm.do("rule", row=pig, dial="wounds", by=by)
        assert night.get(Threat, name="Pig Head").defeated


@pytest.mark.parametrize(("pick", "offered"), [("effect", True), ("wound", False)])
def test_the_gm_may_strike_after_an_increment_unless_it_was_the_wound(
    night, garou, pig, score, pick, offered
):
    night.set(pig, wound_limit=5)
    check = score(5)
    assert offers.strikable(night.state) == []
    garou.do("increment", check=check, pick=pick, threat=pig)
    assert (check in offers.strikable(night.state)) is offered


def test_each_answer_to_a_call_strikes_once(night, garou, gothel, pig):
    night.set(pig, wound_limit=5)
    night.gm.do("call", against=pig)
    garou.do("check", call=night.get(Call), soma=2)
    gothel.do("check", call=night.get(Call), soma=3)
    for check in night.state.all(Check):
        night.gm.do("strike", check=check)
        assert night.told == f"{check.character} wounds Pig Head."
        with pytest.raises(Refusal, match="settled already"):
            night.gm.do("strike", check=check)
    assert night.get(Threat, name="Pig Head").wounds == 2


@pytest.mark.parametrize("total", [2, 4])
@pytest.mark.parametrize("then", ["call", "check"])
def test_the_gms_chance_to_waive_or_strike_goes_when_play_moves_on(
    night, gothel, score, total, then
):
    check = score(total)
    night.gm.do(then, character=gothel.character)
    assert check not in night.state.all(Check)


def test_the_wound_that_killed_cannot_be_waived(night, garou, score):
    night.set(garou.character, wounds="Cut\nBurn")
    check = score(2)
    night.gm.do("rule", row=garou.character, dial="dead", to=True)
    with pytest.raises(Refusal, match="no longer be waived"):
        night.gm.do("waive", check=check)


@pytest.mark.parametrize(("soma", "action"), [(0, "waive"), (2, "cost"), (3, "strike")])
def test_what_follows_a_hidden_hunters_check_is_not_told(night, garou, pig, soma, action):
    hunter = night.add(Hunter(name="Lurker", revealed=False))
    night.gm.do("check", character=hunter, against=pig, soma=soma)
    night.gm.do(action, check=night.get(Check))
    assert "Lurker" in night.told
    assert "Lurker" not in f"{night.screen()}{garou.page()}"
