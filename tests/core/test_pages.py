import pytest
from django.db import models
from django.test.utils import isolate_apps

from tavern.pages.cards import Pips
from tavern.pages.parts import render
from tavern.play.checks import problems_with
from tavern.tables.models import StateModel, Table


def test_a_code_is_found_in_any_case(night, client):
    typed = f" {night.table.code.lower()} "
    assert client.get("/", {"code": typed}).url == night.url()
    assert client.get(night.url().lower()).status_code == 200


def test_an_unknown_code_gets_a_sentence_and_is_kept(db, client):
    page = client.get("/", {"code": "abcd"})
    assert page.status_code == 404
    assert "No table has that code" in page.text
    assert 'value="abcd"' in page.text


def test_tables_are_listed_to_their_gm_alone(night, client):
    assert night.table.code in night.gm.client.get("/").text
    assert night.table.code not in client.get("/").text


@pytest.mark.parametrize(("empty", "heroes"), [("", 4), ("on", 0)])
def test_the_gm_sets_a_table_with_or_without_its_adventure(night, empty, heroes):
    response = night.gm.client.post("/tables/", {"game": "toy", "empty": empty})
    table = Table.objects.latest("id")
    assert (response.url, table.toy_hero_set.count()) == (f"/t/{table.code}/gm/", heroes)


def test_an_unknown_action_gets_a_sentence(night, ann):
    response = ann.client.post(night.url("do/fly/"))
    assert (response.status_code, "has no such action" in response.text) == (422, True)


def test_the_screen_is_a_lobby_until_play_begins(night, ann):
    assert "Ann" in night.screen().select_one(".lobby").text
    ann.do("kick")
    assert not night.screen().select(".lobby")


def test_the_latest_roll_gives_way_to_a_new_scene(night, ann):
    ann.do("kick")
    assert night.screen().select(".roll")
    night.open_scene()
    assert not night.screen().select(".roll")


@isolate_apps("tests.toy")
def test_a_model_that_undo_could_not_restore_fails_the_system_check():
    class Loose(models.Model):  # noqa: DJ008
        class Meta:
            app_label = "toy"

    class Dated(StateModel):
        table = None
        at = models.DateTimeField()

        class Meta:
            app_label = "toy"

    assert "undo cannot see it" in next(problems_with(Loose))
    assert "'at' must hold" in next(problems_with(Dated))


@pytest.mark.parametrize(("count", "filled"), [(0, False), (1, True)])
def test_the_shape_beside_a_large_count_is_empty_at_nothing(count, filled):
    assert ('class="full"' in render(Pips("luck", count, 9), "ABCD")) is filled
