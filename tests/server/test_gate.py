"""The gate alone, in front of an application that only takes notes."""

import asyncio
from unittest import mock

import pytest
from asgiref.sync import async_to_sync
from django.core.exceptions import ImproperlyConfigured

from tavern.server import environment, gate
from tavern.server.lanes import Pace


class Visit:
    """One request, whose body arrives unless it `stalls`."""

    def __init__(self, door, browser, *, method="GET", code="CFGH", stalls=False, reads=True):
        self.status, self.stalls, self.reads = None, stalls, reads
        scope = {
            "type": "http",
            "method": method,
            "path": f"/t/{code}/do/move/",
            "client": ("192.0.2.1", 1),
            "headers": [(b"cookie", f"tavern_device={browser}".encode())],
            "browser": browser,
        }
        self.task = asyncio.create_task(door(scope, self.receive, self.send))

    async def receive(self):
        if self.stalls:
            await asyncio.Event().wait()
        return {"type": "http.request"}

    async def send(self, message):
        self.status = self.status or message["status"]
        if not self.reads:
            await asyncio.Event().wait()


class Notebook:
    def __init__(self):
        self.served, self.inside, self.most_inside = [], 0, 0

    async def __call__(self, scope, receive, send):
        self.served.append(scope["browser"])
        self.inside += 1
        self.most_inside = max(self.most_inside, self.inside)
        await asyncio.sleep(0)
        self.inside -= 1
        await send({"type": "http.response.start", "status": 204})


@async_to_sync
async def crowd(browsers, rate=25, **options):
    notebook = Notebook()
    door = gate.Gate(notebook, rate)
    visits = [Visit(door, browser, **options) for browser in browsers]
    await asyncio.gather(*(visit.task for visit in visits))
    assert not door.tables.open
    assert not any(each.lanes.open or each.requests.counts for each in door.allowances)
    return notebook, [visit.status for visit in visits]


def test_a_browser_is_served_two_at_a_time_and_a_newcomer_goes_ahead_of_its_queue():
    notebook, statuses = crowd(["flood"] * 70 + ["ann"])
    assert statuses == [204] * 64 + [429] * 6 + [204]
    assert notebook.served.index("ann") == 2


def test_changing_cookies_does_not_escape_the_limit_on_an_address():
    notebook, statuses = crowd(range(300))
    assert statuses == [204] * 256 + [429] * 44
    assert notebook.most_inside == 8


def test_a_tables_actions_go_one_at_a_time_in_order_even_with_no_rate():
    notebook, statuses = crowd(range(300), rate=0, method="POST")
    assert statuses == [204] * 300
    assert (notebook.served, notebook.most_inside) == (list(range(300)), 1)


@pytest.mark.parametrize(("one_writer", "at_once"), [(True, 1), (False, 2)])
def test_two_tables_act_at_once_only_if_the_database_lets_them(one_writer, at_once):
    @async_to_sync
    async def most_inside():
        notebook = Notebook()
        door = gate.Gate(notebook, 25, one_writer=one_writer)
        visits = [Visit(door, code, method="POST", code=code) for code in ("CFGH", "HGFC")]
        await asyncio.gather(*(visit.task for visit in visits))
        return notebook.most_inside

    assert most_inside() == at_once


def test_a_body_that_never_arrives_is_given_up_on(monkeypatch):
    monkeypatch.setattr(gate, "SECONDS_FOR_A_FORM", 0)
    notebook, statuses = crowd(["ann"], stalls=True)
    assert (notebook.served, statuses) == ([], [408])


def test_a_phone_that_never_reads_its_reply_gives_up_its_turn():
    @async_to_sync
    async def status_behind_the_deaf():
        door = gate.Gate(Notebook(), 25)
        deaf = [Visit(door, "ann", method="POST", reads=False) for _ in range(3)]
        visit = Visit(door, "ann", method="POST")
        await asyncio.wait_for(visit.task, 60)
        for each in deaf:
            each.task.cancel()
        return visit.status

    assert status_behind_the_deaf() == 204


def test_after_a_burst_of_500_requests_are_spaced_at_25_a_second():
    with mock.patch("tavern.server.lanes.time") as time:
        time.monotonic.return_value = 0
        pace = Pace(25)
        delays = [pace.delay("flood") for _ in range(502)]
        assert delays == pytest.approx([0] * 500 + [0.04, 0.08], abs=1e-9)
        assert pace.delay("ann") == 0
        time.monotonic.return_value = 1
        assert pace.delay("flood") == 0


@pytest.mark.parametrize(("written", "rate"), [("", 25), (" 100 ", 100), ("0", 0)])
def test_the_rate_can_be_set(monkeypatch, written, rate):
    monkeypatch.setenv("TAVERN_RATE", written)
    assert environment.rate() == rate


@pytest.mark.parametrize("written", ["fast", "-1", "2.5", "1000000"])
def test_a_rate_that_is_no_whole_number_is_named(monkeypatch, written):
    monkeypatch.setenv("TAVERN_RATE", written)
    with pytest.raises(ImproperlyConfigured, match=f"TAVERN_RATE is “{written}”"):
        environment.rate()
