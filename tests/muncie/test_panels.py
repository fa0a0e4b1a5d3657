import pytest

from games.muncie.models import Foe
from tavern.play.refusal import Refusal
from tests.muncie.conftest import fill_pool, rolled


def words(element):
    return " ".join(element.get_text(" ").split())


@pytest.mark.parametrize(
    ("wisdom", "tally"), [(0, "Sum +0: add 2"), (2, "Sum +2: ready"), (3, "Sum +3: drop 1")]
)
def test_the_builder_says_how_far_the_sum_is_from_plus_two(night, wisdom, tally):
    dialog = night.join("Ann").page(f"ask/build/?wisdom={wisdom}")
    assert words(dialog.select_one(".tally")) == tally


def test_a_phone_says_which_name_is_the_heros(bob):
    assert words(bob.page().select_one(".who")).startswith("Bob plays Knuckles fine")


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


def test_a_players_own_miss_is_not_buried_under_older_chances_to_aid(night, bob, dave):
    fill_pool(night, 1)
    rolled(night, dave, "hack", "4,4")
    rolled(night, bob, "hack", "1,1")
    assert words(bob.page().select_one(".roll-title")) == "Bob Hack and Slash"


def test_recover_comes_before_any_other_chance_to_respond(night, bob):
    night.set(bob.character, hero_health="resting")
    for _ in range(3):
        night.gm.do("hook")
    assert words(bob.page().select_one(".prompt button")) == "Recover"


def test_a_rally_under_way_does_not_ask_for_a_pick(night, brian, dave):
    fill_pool(night, 1)
    brian.do("rally", roll=rolled(night, brian, "lawyer", "3,2"))
    assert "picks" not in words(brian.page().select_one(".prompt"))


def test_a_fight_shows_the_foes_by_name_and_folds_other_targets_away(night, brian, dave):
    night.open_scene(2)
    rolled(night, brian, "hack", "5,5")
    page = brian.page()
    assert [words(chip) for chip in page.select("form.picks > .chips > .chip")] == [
        "Damage Chef Grizzlegut",
        "Take out Chef Grizzlegut",
        "Mow down Kobold scullions",
        "Push back or hinder",
    ]
    folded = {words(chip) for chip in page.select(".picks details .chip")}
    assert {"Damage someone else", "Damage El Ravager"} <= folded


def test_two_blows_on_one_villain_name_them_once(night, brian):
    night.open_scene(2)
    chef = night.get(Foe, name="Chef Grizzlegut")
    roll = rolled(night, brian, "hack", "5,5")
    brian.do("settle", roll=roll, picks=[f"damage:{chef.id}", f"take-out:{chef.id}"])
    assert night.told.startswith("Teflon Billy damages and takes out Chef Grizzlegut.")


def test_the_log_accounts_for_all_the_teamwork_that_a_plan_earns(night, sara):
    sara.do("settle", roll=rolled(night, sara, "plan", "3,3"), picks=["teamwork"])
    assert night.told == "Sara adds 1 more teamwork.\nThe plan earns 2 teamwork."


def test_a_hook_that_nobody_follows_goes_below_the_latest_roll(night, bob, dave):
    night.gm.do("hook")
    rolled(night, dave, "hack", "1,1")
    shown = bob.page().select('[data-region="now"] > *')
    assert [each["class"][0] for each in shown] == ["roll", "prompt"]


def test_the_gm_is_not_offered_a_call_that_nobody_could_answer(night, bob):
    assert "Plan Ahead" in night.gm.buttons()
    night.set(bob.character, planned=True)
    assert "Plan Ahead" not in night.gm.buttons()
    assert "Notice Something" in night.gm.buttons()
