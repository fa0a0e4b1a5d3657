import pytest

from games.tavern_tales import rules
from games.tavern_tales.models import Story, Tale
from games.tavern_tales.rules import Approach, Attempt, Difficulty
from tavern.play.refusal import Refusal
from tavern.tables.models import Call
from tests.tavern_tales.table import bad_tale, challenge, good_tale, tell


@pytest.mark.parametrize(
    ("total", "outcome"), [(-3, "bad"), (9, "bad"), (10, "both"), (13, "both"), (14, "good")]
)
def test_the_total_decides_the_tales(total, outcome):
    assert rules.judge(total).key == outcome


@pytest.mark.parametrize(
    ("situation", "approach", "bolstered", "disadvantage", "difficulty", "free"),
    [
        ("difficult", "bolstering", True, False, "easy", False),
        ("easy", "audacious", False, True, "difficult", False),
        ("easy", "bolstering", True, True, "easy", False),
        ("difficult", "audacious", True, True, "difficult", True),
        ("difficult", "audacious", False, False, "difficult", True),
        ("difficult", "audacious", True, False, "difficult", False),
        ("normal", "audacious", False, True, "difficult", True),
        ("easy", "audacious", True, False, "easy", True),
    ],
)
def test_steps_are_added_up_and_then_clamped(
    situation, approach, bolstered, disadvantage, difficulty, free
):
    attempt = Attempt(Difficulty(situation), Approach(approach), bolstered, disadvantage)
    assert (attempt.difficulty, attempt.audacity_is_free) == (difficulty, free)


def test_free_audacity_is_flagged_to_the_gm_alone(night, hessa):
    good_tale(hessa, approach="audacious", difficulty="difficult")
    assert "cost nothing" in night.log.records[0].gm_text
    assert "cost nothing" not in night.told


def test_bolstered_is_kept_until_the_player_spends_it(night, hessa):
    night.set(hessa.character, bolstered=True)
    hessa.do("roll", attribute="brawn", faces="4,12,19")
    assert (night.result.total, hessa.character.bolstered) == (15, True)
    hessa.do("roll", attribute="brawn", bolstered=True, faces="4,12,19")
    assert (night.result.total, hessa.character.bolstered) == (22, False)
    with pytest.raises(Refusal, match="not bolstered"):
        hessa.do("roll", attribute="brawn", bolstered=True)


def test_a_result_says_why_its_die_was_kept(night, hessa):
    night.set(hessa.character, disadvantage=True)
    hessa.do("roll", attribute="mind", bonus=2, faces="4,12,19")
    assert [(term.label, term.value) for term in night.result.terms] == [
        ("lowest die: disadvantage", None),
        ("Mind", -1),
        ("bonus", 2),
    ]
    assert [die.mark for die in night.result.dice] == ["kept", "dropped", "dropped"]


def test_the_gms_difficulty_holds_until_the_scene_ends(night, hessa):
    night.gm.do("rule", row=night.get(Story), dial="difficulty", to="easy")
    hessa.do("roll", attribute="brawn", faces="4,12,19")
    assert night.result.total == 22
    night.open_scene(2)
    hessa.do("roll", attribute="brawn", faces="4,12,19")
    assert night.result.total == 15


def test_a_call_sets_the_difficulty_of_the_roll_that_answers_it(night, hessa, odo):
    night.gm.do("call", attribute="spirit", difficulty="difficult")
    hessa.do("roll", attribute="brawn", faces="4,12,19")
    assert night.result.total == 15
    hessa.do("roll", attribute="spirit", faces="4,12,19")
    answers = night.get(Call).answers
    assert (answers[hessa.character.id]["total"], answers[odo.character.id]) == (6, None)


def test_the_gm_amends_a_roll_and_its_dice_stay(night, hessa):
    hessa.do("roll", attribute="spirit", faces="4,12,19")
    night.gm.do(
        "roll",
        amends=night.log.next_undo.token,
        character=hessa.character,
        attribute="spirit",
        approach="audacious",
        faces="4,12,19",
    )
    assert (night.result.total, night.get(Tale).fortune) == (6, "bad")


@pytest.mark.parametrize("order", [("good", "bad"), ("bad", "good")])
def test_a_mixed_result_is_told_in_either_order(night, hessa, order):
    hessa.do("roll", attribute="brawn", faces="8")
    effects = {"good": ("mark", challenge(night)), "bad": ("disadvantage",)}
    for fortune in order:
        tell(hessa, night.get(Tale, fortune=fortune), *effects[fortune])
    assert (challenge(night).marked, hessa.character.disadvantage) == (1, True)
    assert night.state.all(Tale) == []


def test_an_untold_tale_outlasts_a_new_roll_and_a_scene_but_not_the_session(night, hessa):
    bad_tale(hessa)
    good_tale(hessa)
    night.open_scene(2)
    assert [tale.fortune for tale in night.state.all(Tale)] == ["bad", "good"]
    night.gm.do("end-session")
    assert night.state.all(Tale) == []
    assert "Hessa's bad tale goes untold" in night.told


def test_only_the_gm_replaces_the_difficulty_of_a_call(night, hessa, odo):
    night.gm.do("call", attribute="brawn", difficulty="difficult")
    hessa.do("roll", attribute="brawn", difficulty="normal", faces="4,12,19")
    assert night.result.total == 7
    night.gm.do(
        "roll", character=odo.character, attribute="brawn", difficulty="easy", faces="4,12,19"
    )
    assert night.result.total == 18


def test_a_difficulty_that_is_not_the_gms_shows_on_the_result(night, hessa):
    night.set(night.get(Story), difficulty="difficult")
    hessa.do("roll", attribute="brawn", difficulty="normal", faces="4,12,19")
    assert night.result.terms[0].label == "middle die: changed to normal"


def test_a_calls_button_rolls_once(night, hessa, odo):
    night.gm.do("call", attribute="brawn", difficulty="difficult")
    assert "Roll Brawn +3 Difficult" in hessa.buttons()
    call = night.get(Call)
    hessa.do("roll", attribute="brawn", call=call, faces="1")
    with pytest.raises(Refusal, match="answered or withdrawn"):
        hessa.do("roll", attribute="brawn", call=call, faces="20")


def test_the_gm_can_count_free_audacity_as_a_normal_action(night, hessa):
    tale = good_tale(hessa, approach="audacious", difficulty="difficult")
    assert "Count it as normal" in night.gm.buttons()
    night.gm.do("rule", row=tale, dial="approach", to="normal")
    assert "Count it as normal" not in night.gm.buttons()
    tell(hessa, tale, "mark", challenge(night))
    assert challenge(night).marked == 1
