"""Counters, handouts and the wifi code."""

import pytest

from tavern.counters.models import Counter
from tavern.handouts.models import Handout
from tavern.play.refusal import Refusal, WrongSeat
from tavern.room.panels import wifi
from tests.kit import Night
from tests.prep.kit import Page, complaints, run_action, url


def test_each_chosen_character_gets_a_counter_that_only_they_and_the_gm_move(night, gm, bob, sara):
    gm.do("add-counter", name="Gold", value=10, holders=[bob.character, sara.character])
    gold = night.get(Counter, character_id=bob.character.id)
    bob.do("count", counter=gold, by=4, way="take_away")
    assert night.told == "Bob's Gold −4, now 6."
    with pytest.raises(WrongSeat):
        sara.do("count", counter=gold)
    with pytest.raises(Refusal, match="only 6"):
        bob.do("count", counter=gold, by=7, way="take_away")
    gm.do("count", counter=gold, by=7, way="take_away")
    assert [each.value for each in night.state.all(Counter)] == [-1, 10]


def test_a_clock_stops_when_it_is_full_and_is_the_gms_to_move(night, gm, bob):
    gm.do("add-counter", name="Alarm", value=2, segments=4)
    alarm = night.get(Counter)
    with pytest.raises(WrongSeat):
        bob.do("count", counter=alarm)
    gm.do("count", counter=alarm, by=5)
    assert night.told == "Alarm +2, now 4 of 4.\nThe clock is full: Alarm."
    with pytest.raises(Refusal, match="stays at 4"):
        gm.do("count", counter=alarm)
    with pytest.raises(Refusal, match="cannot stand at 4"):
        gm.do("edit", row=alarm, name="Alarm", segments=3)
    with pytest.raises(Refusal, match="cannot start at 5"):
        gm.do("add-counter", value=5, segments=4)


def test_a_hidden_clock_shows_once_it_is_revealed(night, gm):
    gm.do("add-counter", name="Doom", value=3, segments=8, hidden=True)
    gm.do("rule", row=night.get(Counter), dial="revealed", to="True")
    assert night.screen().select_one(".reading").text.split() == ["Doom", "3/8"]


def test_the_admin_gives_a_counter_to_a_character_of_its_own_table(night, gm, bob):
    form = Page(gm.client, url(Counter, "add", table=night.table.id))
    assert "valid choice" in complaints(form.send(name="Gold", character_id="0" * 12))
    form.save(name="Gold", character_id=bob.character.id)
    assert "Raise Gold" in str(bob.page())
    assert gm.client.get(url(Counter, "changelist")).text.count(">Bob<") == 1


def test_a_counter_that_is_copied_away_from_its_holder_arrives_hidden(night, gm):
    spy, other = night.state.free_characters[0], Night("muncie")
    night.set(spy, revealed=False)
    gm.do("add-counter", name="Bribes", holders=[spy])
    gm.do("add-counter", name="Torches")
    run_action(gm.client, "copy_to_table", *night.state.all(Counter), target=other.table.id)
    assert {each.name: each.is_public for each in other.state.all(Counter)} == {
        "Bribes": False,
        "Torches": True,
    }


def test_one_handout_fills_the_screen_then_lies_beside_play_then_is_put_away(night, gm, bob):
    def on(region):
        return night.screen().select_one(f"[data-region={region}]").text

    gm.do("add-handout", name="Map")
    gm.do("add-handout", name="Letter")
    assert on("cover").split() == ["Letter"]
    bob.do("tray", notation="d6")
    assert (on("cover"), "Letter" in on("board"), "Map" in on("board")) == ("", True, False)
    gm.do("put-away", handout=night.get(Handout, name="Letter"))
    assert "Letter" not in on("board")
    assert [each.h2.text for each in bob.page().select(".handout")] == ["Letter", "Map"]


def test_the_handout_given_last_is_on_top_whenever_it_was_prepared(night, gm, bob):
    gm.do("add-handout", name="Old", later=True)
    gm.do("add-handout", name="New", to=[bob.seat])
    gm.do("give-handout", handout=night.get(Handout, name="Old"), to=[bob.seat])
    assert bob.page().select_one("[data-region=now] .handout h2").text == "Old"


def test_a_player_with_no_character_can_raise_the_pause_card(night):
    assert any(name.startswith("Raise the pause") for name in night.join("Newcomer").buttons())


@pytest.mark.parametrize(
    ("name", "password", "scanned"),
    [
        ("Inn;Keeper", " a:b\\cde", r"WIFI:T:WPA;S:Inn\;Keeper;P: a\:b\\cde;;"),
        ("Café", "", "WIFI:T:nopass;S:Café;;"),
    ],
)
def test_the_wifi_code_is_what_a_camera_expects(night, gm, name, password, scanned):
    gm.do("set-wifi", name=name, password=password)
    assert wifi(night.state.table).scanned == scanned
    assert name not in str(list(night.table.entries.values()))
    gm.do("set-wifi", name="", password=password)
    assert (wifi(night.state.table), night.state.table.wifi_password) == (None, "")


def test_a_password_too_short_for_any_wifi_is_refused(night, gm):
    with pytest.raises(Refusal, match="at least 8"):
        gm.do("set-wifi", name="Inn", password="7 chars")
    assert wifi(night.state.table) is None
