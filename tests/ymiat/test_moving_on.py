"""Offers that must lapse, and cues that must appear, as play moves on."""

import pytest
from django.forms import modelform_factory

from games.ymiat.models import Character, Item, Monster, Roll, Spell
from tavern.play.refusal import Refusal
from tavern.tables.models import Call
from tests.ymiat.kit import arrange, latest, owned


def offered(person, words):
    return any(each.startswith(words) for each in person.buttons())


MOVES = {
    "a spell": lambda gm, odile: odile.do("cast", spell=owned(odile, Spell, "Magic Missile")),
    "a dash": lambda gm, odile: odile.do("deed", deed="dash"),
    "the end of the fight": lambda gm, odile: gm.do("mode", mode="exploration"),
    "a short rest": lambda gm, odile: gm.do("short-rest", characters=odile.character),
}


@pytest.mark.parametrize("move", MOVES)
def test_an_old_blow_cannot_be_warded(night, odile, brakka, move):
    night.gm.do("encounter")
    odile.do("defend", against=15, faces="12")
    night.gm.do("next-round")
    assert offered(odile, "React: Shield")
    MOVES[move](night.gm, odile)
    assert not offered(odile, "React: Shield")


def test_a_death_save_can_be_mended_after_the_fight(night, odile):
    night.gm.do("encounter")
    arrange(odile, resolve=2)
    odile.do("hurt", hits=6)
    odile.do("death-save", faces="7")
    night.gm.do("mode", mode="exploration")
    odile.do("spend-resolve", roll=latest(odile), points=2)
    assert odile.character.hearts == 3


def test_the_surprised_cannot_save_a_counter_attack_for_later(night, brakka, odile, troll):
    night.gm.do("encounter", surprised=brakka.character)
    night.gm.do("send-attack", monster=troll, characters=brakka.character)
    brakka.do("defend", faces="20")
    assert "Brakka has no reaction to counter-attack with" in night.screen().text
    night.gm.do("next-round")
    assert not offered(brakka, "Counter")


def test_a_counter_attack_outlasts_a_quick_next_round(night, brakka, troll):
    night.gm.do("encounter")
    night.gm.do("side", side="monsters")
    night.gm.do("send-attack", monster=troll, characters=brakka.character)
    brakka.do("defend", faces="20")
    night.gm.do("next-round")
    assert offered(brakka, "Counter: Longsword")


def test_was_it_enough_gives_way_to_a_newer_roll_and_to_a_call(night, brakka, finch):
    brakka.do("check", ability="fitness", faces="9")
    finch.do("check", ability="insight", dc=10, faces="15")
    text = brakka.page().text
    assert text.index("against DC 10") < text.index("Was it enough?")
    night.gm.do("call", characters=brakka.character, ability="insight", kind="check")
    assert "First, your last roll" not in brakka.page().text


def test_that_worked_settles_a_roll_for_no_resolve(night, brakka):
    night.gm.do("call", ability="fitness", kind="check")
    brakka.do("check", ability="fitness", faces="9")
    brakka.do("that-worked", roll=latest(brakka))
    assert (night.state.all(Roll), brakka.character.resolve) == ([], 0)
    assert "Success" in night.screen().text


def test_an_encounter_clears_away_an_answered_call(night, brakka):
    night.gm.do("call", ability="insight", kind="check", dc=12)
    brakka.do("check", ability="insight", faces="5")
    night.gm.do("encounter")
    assert night.state.all(Call) == []


def test_a_new_round_moves_the_aim_off_a_fallen_target(night, brakka, finch, summon):
    wolf = summon("Wolf", count=2)
    night.gm.do("encounter")
    brakka.do("attack", weapon=owned(brakka, Item, "Longsword"), monster=wolf, faces="15")
    finch.do("attack", monster=wolf, faces="15")
    night.gm.do("next-round")
    assert brakka.page().select_one("[name=monster][checked]")["aria-label"] == "Wolf 1, unhurt"


def test_the_gm_is_told_when_there_is_nothing_to_fight(night, brakka, summon):
    bandit = summon("Bandit", hidden=True)
    night.gm.do("encounter")
    assert offered(night.gm, "Reveal the monsters")
    night.gm.do("reveal-monsters")
    assert "Every monster is down" not in night.gm.page().text
    brakka.do("attack", monster=bandit, faces="15")
    assert "Every monster is down" in night.gm.page().text


def test_a_short_rest_asks_only_while_there_is_something_to_buy(night, brakka, odile):
    arrange(odile, hp=3)
    night.gm.do("short-rest")
    assert (brakka.character.resting, odile.character.resting) == (False, True)
    odile.do("recover", pool="hp", points=1)
    assert (odile.character.hp, odile.character.resting) == (4, False)


def test_a_spell_on_several_says_who_fell(night, odile, summon):
    targets = [summon("Wolf"), summon("Ogre")]
    odile.do("cast", spell=owned(odile, Spell, "Burning Hands"), monster=targets, faces="2;2")
    assert "Wolf and Ogre take 2 hits. Down: Wolf." in night.screen().text


@pytest.mark.parametrize(("model", "full"), [(Monster, 2), (Character, 10)])
def test_hp_starts_empty_in_a_form_and_empty_means_full(night, model, full):
    form = modelform_factory(model, fields=["name", "hp"])
    assert form()["hp"].value() is None
    row = model(table_id=night.state.stage.table_id, hp=1)
    assert form({"name": "Newcomer", "hp": ""}, instance=row).save().hp == full


def test_the_log_accounts_for_hp_lost_to_a_save_and_gained_by_a_spell(night, brakka, hildy):
    night.gm.do("call", ability="fitness", kind="save", dc=10, hits=3)
    brakka.do("save", ability="fitness", faces="4")
    hildy.do("cast", spell=owned(hildy, Spell, "Cure Wounds"), allies=brakka.character)
    log = night.gm.page().text
    assert "6, failure, and takes 3 hits." in log
    assert "Brakka regains 2 HP." in log


@pytest.mark.parametrize("rest", ["long-rest", "pass-days"])
def test_a_long_rest_waits_for_a_death_save(night, odile, rest):
    odile.do("hurt", hits=6)
    with pytest.raises(Refusal, match="Odile still owes a death save"):
        night.gm.do(rest)
    odile.do("death-save", faces="2")
    night.gm.do(rest)
    assert (odile.character.hearts, odile.character.hp) == (3, 0)
