import pytest
from django.core.exceptions import ValidationError

from games.tavern_tales import offers
from games.tavern_tales.models import Challenge, Character, Condition, Trait
from tests.prep.kit import Page, complaints, run_action, url
from tests.tavern_tales.table import CROWD, challenge, condition, track


def test_a_character_made_in_the_admin_gets_the_basic_tracks(night):
    Page(night.gm.client, url(Character, "add", table=night.table.id)).save(name="Pip")
    tracks = offers.tracks(night.state, night.get(Character, name="Pip"))
    assert {each.name: each.size for each in tracks} == {"Health": 3, "Wits": 3, "Endurance": 3}


def test_a_duplicate_pays_for_traits_from_its_own_tracks(night, hessa):
    condition(hessa)
    run_action(night.gm.client, "duplicate", hessa.character)
    twin = night.get(Character, name="Hessa 2")
    assert night.get(Trait, character_id=twin.id, name="Clear the Deck").cost.character == twin
    assert [each.character for each in night.state.all(Condition)] == [hessa.character, twin]


def test_the_admin_refuses_a_cure_of_cl_2(night, hessa):
    chill = condition(hessa)
    page = Page(night.gm.client, url(Challenge, "add", table=night.table.id))
    assert "Hessa: Chilled" in page.options("cures")
    assert "CL 3" in complaints(page.send(name="A nap", level=2, cures=chill.id))


def test_rows_that_make_no_sense_are_refused_with_the_reason(night, hessa, odo):
    twins, table = challenge(night, "Catch the miller's twins"), night.table
    night.set(track(hessa), marks=3)
    for row, reason in [
        (Challenge(table=table, level=2, marked=3), "no room for 3 marks"),
        (Challenge(table=table, parent=twins), "part of a main challenge"),
        (Challenge(table=table, parent=challenge(night, CROWD)), "part of a main challenge"),
        (Challenge(table=table, parent=challenge(night)), "same scene"),
        (Challenge(table=table, parent=challenge(night), is_project=True), "NPC project cannot"),
        (Condition(table=table, track=track(hessa)), "cannot hold 3 marks and 1 condition"),
        (Trait(table=table, character=odo.character, cost=track(hessa)), "resource of Hessa's"),
    ]:
        with pytest.raises(ValidationError, match=reason):
            row.clean()
