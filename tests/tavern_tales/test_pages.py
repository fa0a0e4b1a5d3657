import pytest

from games.tavern_tales.models import Trait
from tests.tavern_tales.table import (
    bad_tale,
    challenge,
    condition,
    good_tale,
    shortcut,
    tell,
    track,
)


def words(element):
    return " ".join(element.get_text(" ").split())


def dialog(player, slug, **values):
    return player.page(f"ask/{slug}/?" + "&".join(f"{k}={v}" for k, v in values.items()))


def test_boxes_are_drawn_in_their_four_states_and_challenges_in_fives(night, hessa):
    night.set(track(hessa), size=4, marks=1)
    condition(hessa)
    condition(hessa, "Scar", permanent=True)
    night.set(challenge(night), level=12)
    screen = night.screen()
    health = [box["class"][1] for box in screen.select_one(".tales-resource").select("i")]
    assert health == ["is-permanent", "is-lingering", "is-marked", "is-empty"]
    groups = screen.select(f"#track-{challenge(night).id} .tales-boxes > span")
    assert [len(group.select("i")) for group in groups] == [5, 5, 2]


def test_the_screen_is_the_tables_sheet_of_paper(night, hessa, odo):
    shortcut(night)
    hessa.do("declare", objective="Wake the miller")
    good_tale(hessa)
    odo.do("ask-gm", tale=bad_tale(odo))
    shown = words(night.screen())
    for public in ("Wake the miller", "The gong", "crowd reaches", "Telling: Hessa and the GM"):
        assert public in shown
    assert "twins" not in shown


def test_illegal_effects_and_options_are_hidden(night, hessa):
    bad_tale(hessa)
    assert "Lose a box of Health" in hessa.buttons()
    assert not {"Lose an opportunity", "Lingering condition on Health"} & set(hessa.buttons())
    shortcut(night)
    night.set(track(hessa), marks=3)
    assert "Lose a box of Health" not in hessa.buttons()
    assert {"Lose an opportunity", "Lingering condition on Health"} <= set(hessa.buttons())


def test_an_option_opens_with_its_usual_effect_chosen(hessa, odo):
    form = dialog(hessa, "tell", tale=good_tale(hessa).id, option="help")
    assert words(form.select_one("[name=effect][checked]").parent) == "Bolster Odo"
    assert "Gain an ordinary item" in words(form.details)


def test_the_gm_panel_shows_tales_handed_over_or_ended_and_free_audacity(night, hessa, odo):
    tell(hessa, good_tale(hessa), "nothing")
    odo.do("ask-gm", tale=bad_tale(odo))
    good_tale(odo, approach="audacious", difficulty="difficult")
    needs = words(night.gm.page().select_one("[data-region=needs]"))
    assert "Hessa's good tale had no effect" in needs
    assert "Odo's bad tale is yours to tell" in needs
    assert "Odo's audacious action made the roll no harder" in needs


def test_roll_buttons_give_the_difficulty_and_the_odds_only_where_the_table_shows_them(
    night, hessa
):
    assert "Finesse +1" in hessa.buttons()
    night.set(night.state.stage, odds="everyone")
    assert "Finesse +1 35% good" in hessa.buttons()
    night.set(hessa.character, disadvantage=True)
    assert "Finesse +1 Difficult 6% good" in hessa.buttons()


def test_the_builder_offers_another_signature_resource_while_boxes_remain(night):
    newcomer = night.join("Newcomer")
    assert len(dialog(newcomer, "build").select("[name^=signature]")) == 2
    form = dialog(newcomer, "build", boxes_2=1)
    assert len(form.select("[name^=signature]")) == 3
    assert "4 of 6 Signature boxes" in words(form)


def test_the_dialog_asks_for_a_name_only_where_the_effect_makes_something(hessa):
    tale = good_tale(hessa)
    assert "Name the" not in words(dialog(hessa, "tell", tale=tale.id, option="succeed"))
    form = dialog(hessa, "tell", tale=tale.id, option="succeed", effect="gain_item")
    assert "Name the item" in words(form)


def test_a_good_tale_offers_the_traits_that_would_add_boxes(night, hessa):
    good_tale(hessa)
    assert "Use “Clear the Deck” +1 box, spends Grit" in hessa.buttons()
    hessa.do("use-trait", trait=night.get(Trait, name="Clear the Deck"))
    assert "Mark “Turn back the sleepers” +2" in hessa.buttons()


def test_the_objective_dialog_opens_with_the_one_that_stands(hessa, odo):
    hessa.do("declare", objective="Wake the miller")
    assert dialog(odo, "declare").select_one("[name=objective]")["value"] == "Wake the miller"


def test_the_gm_can_step_into_a_players_tale_without_a_copy_of_their_buttons(night, hessa):
    tale = bad_tale(hessa)
    assert {"Tell the bad tale", "Dismiss"} <= set(night.gm.buttons())
    assert "Take a blow" not in night.gm.buttons()
    assert "Lose a box of Health" in words(dialog(night.gm, "tell", tale=tale.id))


def test_the_tale_of_a_character_whom_nobody_plays_is_the_gms_to_tell_or_dismiss(night, hessa):
    bad_tale(hessa)
    hessa.do("give-up")
    assert {"Take a blow", "Dismiss"} <= set(night.gm.buttons())
    assert "Ask the GM" not in night.gm.buttons()


@pytest.mark.parametrize(
    ("approach", "in_view"),
    [
        ("normal", ["Mark “Turn back the sleepers” +1", "Take the shortcut “The gong” +3"]),
        ("audacious", ["Mark “Turn back the sleepers” +3"]),
        ("bolstering", []),
    ],
)
def test_a_shortcut_is_in_view_whenever_it_would_mark_more(night, hessa, approach, in_view):
    shortcut(night)
    good_tale(hessa, approach=approach)
    buttons = hessa.page().select(".tales-telling > .buttons > button")
    assert [text for text in map(words, buttons) if text.startswith(("Mark", "Take"))] == in_view


def test_an_unnamed_shortcut_is_called_after_its_finder(night, hessa, odo):
    tell(odo, good_tale(odo), "find_shortcut", challenge(night))
    good_tale(hessa)
    assert "Take the shortcut “Odo's way” +3" in hessa.buttons()


def test_the_gm_is_offered_this_scenes_threat_first(night, hessa):
    hessa.do("ask-gm", tale=bad_tale(hessa))
    offered = [each for each in night.gm.buttons() if each.startswith("Reveal “")]
    assert offered == ["Reveal “Catch the miller's twins”", "Reveal “Dawn, and the lake returns”"]
