import pytest

from games.muncie.models import Bonus
from tavern.play.refusal import Refusal


def words(element):
    return " ".join(element.get_text(" ").split())


@pytest.mark.parametrize(
    ("wisdom", "tally"), [(0, "Sum +0: add 2"), (2, "Sum +2: ready"), (3, "Sum +3: drop 1")]
)
def test_the_builder_says_how_far_the_sum_is_from_plus_two(night, wisdom, tally):
    dialog = night.join("Ann").page(f"ask/build/?wisdom={wisdom}")
    assert words(dialog.select_one(".tally")) == tally


def test_a_phone_says_which_name_is_the_heros(bob):
    assert words(bob.page().select_one(".who")).startswith("Bob as Knuckles fine")


def test_a_bonus_chip_says_what_it_is_on(night, bob):
    night.add(Bonus(character=bob.character, kind="ongoing", subject="the heist"))
    assert words(bob.page().select_one(".opt-out")) == "+1 on the heist"


def test_the_gm_is_offered_recover_once_the_scene_has_ended(night, bob):
    night.gm.do("rule", row=bob.character, dial="hero_health", to="out")
    assert "Recover" not in night.gm.buttons()
    night.open_scene()
    assert "Recover" in night.gm.buttons()
    lit = night.gm.page().select_one('.member [aria-label="Knuckles"] [aria-pressed="true"]')
    assert words(lit) == "Out"


def test_a_hook_without_words_is_listed_without_a_stray_colon(night):
    night.gm.do("hook")
    assert words(night.gm.page().select_one('[data-region="board"] .line')) == "A hook Clear"


def test_a_call_that_could_never_be_answered_is_refused_with_the_reason(night, bob):
    night.open_scene(2)
    night.set(bob.character, hero_health="out")
    with pytest.raises(Refusal, match="Knuckles is out"):
        night.gm.do("call", move="hack", characters=[bob.character])


def test_a_roll_keeps_its_players_colour_while_it_waits_for_picks(bob):
    bob.do("move", move="hack", faces="4,4")
    assert f"colour-{bob.seat.colour}" in bob.page().select_one(".prompt .roll")["class"]
