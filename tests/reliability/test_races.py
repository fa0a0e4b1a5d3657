"""Requests that reach the real server in the same instant."""

import sys
from functools import partial

import pytest

from tests.browser.server import ROOT, Server
from tests.reliability.wire import Table, at_once, hear


@pytest.fixture(scope="module")
def unruly_server(tmp_path_factory):
    command = (sys.executable, "-m", "tests.reliability.unruly")
    with Server(tmp_path_factory.mktemp("unruly"), command, PYTHONPATH=str(ROOT)) as server:
        yield server


@pytest.fixture(params=["guarded_server", "unruly_server"])
def table(request):
    """The gate makes actions take turns, so only without it do they really race."""
    server = request.getfixturevalue(request.param)
    server.errors.write_text("")
    yield Table(server)
    assert server.errors.read_text() == ""


def statuses(replies):
    return sorted(reply.status for reply in replies)


def test_one_request_twice_is_one_roll_and_a_second_roll_still_works(table):
    ann = table.join("Ann")
    assert statuses(at_once(*[partial(ann.roll, key="first")] * 4)) == [204] * 4
    assert len(table.rolls()) == 1
    ann.roll(key="second")
    assert ann.roll(key="first").status == 204
    assert len(table.rolls()) == 2


def test_one_spend_twice_is_paid_once(table):
    ann, ben = table.join("Ann"), table.join("Ben")
    roll = table.open_roll(ann, 2)
    aid = partial(ben.post, "aid", key="aid", character=ben.character, roll=roll)
    assert statuses([*at_once(aid, aid), aid()]) == [204] * 3
    assert table.select("teamwork", "muncie_party") == [1]


def test_of_two_phones_that_spend_the_last_point_one_succeeds(table):
    ann, *others = (table.join(name) for name in ("Ann", "Ben", "Cy"))
    roll = table.open_roll(ann, 1)
    aids = [partial(each.post, "aid", character=each.character, roll=roll) for each in others]
    replies = at_once(*aids)
    assert statuses(replies) == [204, 422]
    assert "The teamwork pool is empty." in "".join(reply.text for reply in replies)
    assert table.select("teamwork", "muncie_party") == [0]


def test_join_tapped_twice_gives_one_seat(table):
    join = partial(table.stranger().post, "join", name="Ann")
    assert statuses(at_once(join, join)) == [204, 204]
    assert table.select("name", "tables_seat") == ["GM", "Ann"]


def test_of_two_who_take_one_character_one_gets_it_and_the_other_a_kind_word(table):
    players = [table.join("Ann"), table.join("Ben")]
    (sara,) = table.select("id", "muncie_character", name="Sara")
    replies = at_once(*(partial(each.post, "take", character=sara) for each in players))
    assert statuses(replies) == [204, 422]
    assert "got to Sara first. Pick another" in "".join(reply.text for reply in replies)
    assert len(table.select("id", "tables_casting", character_id=sara)) == 1


def test_eight_rolls_in_one_instant_are_eight_rolls_on_the_screen(table):
    players = [table.join(f"Player {number}") for number in range(8)]
    with table.stranger().socket("screen") as screen:
        assert statuses(at_once(*(each.roll for each in players))) == [204] * 8
        rolls = table.rolls()
        log = hear(screen, rolls[-1].partition(":")[0])["log"]
    assert len(rolls) == 8
    assert all(f"Player {number} II rolls" in log for number in range(8))


def test_undo_tapped_twice_undoes_one_step(table):
    ann = table.join("Ann")
    ann.roll()
    ann.roll()
    latest = table.select("token", "tables_entry", action="move")[-1]
    undo = partial(table.gm.post, "undo", entry=latest)
    assert statuses(at_once(undo, undo)) == [204, 422]
    assert table.select("standing", "tables_entry", action="move") == ["done", "undone"]
