import pytest
from django.core.management import call_command
from django.db.models.signals import post_migrate

from tavern.play.refusal import Refusal, WrongSeat
from tavern.tables.models import Scene
from tests.toy.models import Door


def amend(night, slug, **fields):
    night.gm.do(slug, amends=night.log.next_undo.token, **fields)


def test_an_undone_roll_stays_in_the_log_struck_through(night, ann):
    ann.do("kick", faces="1")
    night.undo()
    assert "Boot kicks" in ann.page().select_one("[data-entry] s").text


def test_undo_names_its_entry_so_a_second_tap_undoes_nothing_more(night, ann):
    ann.do("kick", faces="1")
    ann.do("kick", faces="1")
    token = night.log.next_undo.token
    night.gm.do("undo", entry=token)
    with pytest.raises(Refusal, match="no longer the latest"):
        night.gm.do("undo", entry=token)
    assert ann.character.bruises == 1


def test_a_key_stays_used_after_an_undo_and_belongs_to_its_sender(night, ann, ben):
    ann.do("kick", faces="1", key="k")
    night.undo()
    ann.do("kick", faces="1", key="k")
    ben.do("kick", faces="1", key="k")
    assert (ann.character.bruises, ben.character.bruises) == (0, 1)


def test_any_new_change_ends_redo(night, ann):
    ann.do("kick", faces="1")
    night.undo()
    token = night.log.next_redo.token
    ann.do("kick", faces="6")
    with pytest.raises(Refusal, match="moved on"):
        night.gm.do("redo", entry=token)


def test_undo_is_refused_when_the_fields_no_longer_match(night, ann):
    ann.do("kick", faces="1")
    night.set(ann.character, bruises=5)
    with pytest.raises(Refusal, match="changed again"):
        night.undo()


def test_undo_brings_back_what_a_deletion_cascaded_into(night):
    night.open_scene()
    before = night.rows()
    night.gm.do("remove", row=night.state.scene)
    assert (night.state.count(Scene), night.state.count(Door), night.state.scene) == (1, 2, None)
    night.undo()
    assert night.rows() == before


def test_undo_stops_at_a_migration(night, ann):
    ann.do("kick", faces="1")
    call_command("migrate", verbosity=0)
    assert night.log.next_undo
    tables = night.table._meta.app_config
    post_migrate.send(tables, app_config=tables, plan=[("a migration", False)], verbosity=0)
    assert night.log.next_undo is None


def test_the_log_outlives_a_rename_and_a_deletion(night, ann):
    ann.do("kick", faces="1")
    night.gm.do("remove", row=ann.character)
    assert "Boot kicks" in night.screen().select_one("[role=log]").text


def test_amending_keeps_thrown_dice_and_changes_the_rest(night, ann):
    ann.do("kick", bonus=-10)
    (die,) = night.result.dice
    amend(night, "kick", character=ann.character, bonus=10)
    assert (night.result.dice, night.result.total) == ((die,), die.face + 10)
    assert ann.character.bruises == 0


def test_amending_can_correct_typed_faces(night, ann):
    ann.do("kick", faces="1", bonus=1)
    dialog = night.gm.page(f"ask/kick/?amends={night.log.next_undo.token}")
    shown = {each["name"]: each.get("value") for each in dialog.select("input")}
    assert (shown["faces"], shown["bonus"], ann.character.bruises) == ("1", "1", 1)
    night.gm.do("kick", **shown | {"faces": "4"})
    assert (night.result.total, ann.character.bruises) == (5, 0)


def test_only_the_gm_amends_and_only_a_roll(night, ann):
    ann.do("kick")
    with pytest.raises(WrongSeat):
        ann.do("kick", amends=night.log.next_undo.token)
    night.open_scene()
    with pytest.raises(Refusal, match="Only a roll"):
        amend(night, "kick", character=ann.character)
    assert night.state.scene
