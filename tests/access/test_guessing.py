import logging
from unittest import mock

import pytest
from django.conf import settings
from django.core.cache import cache
from django.test import Client
from django.utils.module_loading import import_string

from tavern.access import invitations, links, sessions
from tests.kit import Night

PRANKSTER = {"REMOTE_ADDR": "192.0.2.66"}


@pytest.fixture
def night(db):
    return Night("muncie")


@pytest.fixture
def clock():
    with mock.patch("tavern.access.throttle.time") as time:
        time.time.return_value = 1000
        yield time.time
    cache.clear()


def guess(times, path="/t/AAAA/"):
    return [Client(**PRANKSTER).get(path).status_code for _ in range(times)]


@pytest.mark.parametrize(
    "path", ["/?code=aaaa", "/t/AAAA/", "/t/AAAA/screen/", "/t/A%20AAA/regions/?page=screen"]
)
def test_thirty_wrong_codes_are_free_and_then_one_every_three_seconds(db, clock, path):
    assert guess(31, path) == [404] * 30 + [429]
    clock.return_value += 3
    assert guess(2, path) == [404, 429]


def test_while_an_address_waits_a_right_code_looks_like_a_wrong_one(night, clock):
    guess(30)
    right, wrong = (Client(**PRANKSTER).get(path) for path in (night.url(), "/t/AAAA/"))
    assert right.status_code == 429
    assert "Wait 3 seconds" in right.text
    assert right.text.replace(night.table.code, "AAAA") == wrong.text


def test_a_prankster_locks_out_nobody_else(night, clock):
    bob = night.join("Bob")
    guess(50)
    assert Client(REMOTE_ADDR="192.0.2.1").get(night.url()).status_code == 200
    assert bob.client.get(night.url(), **PRANKSTER).status_code == 200
    assert night.gm.client.get(night.url("gm/"), **PRANKSTER).status_code == 200
    clock.return_value += 3
    assert Client(**PRANKSTER).get(night.url()).status_code == 200


def test_a_missing_page_at_a_real_table_is_no_guess(night, clock):
    assert guess(40, night.url("pictures/gone/")) == [404] * 40


def test_a_new_password_or_a_closed_account_ends_a_session(night):
    for change in ({"password": "another"}, {"is_active": False}):
        user, client = links.owner(), Client()
        client.force_login(user)
        assert sessions.user_id_of(client.session.session_key) == user.pk
        type(user).objects.update(**change)
        assert sessions.user_id_of(client.session.session_key) is None


def test_a_failure_on_a_link_keeps_its_token_out_of_the_log(night, caplog):
    handler = settings.LOGGING["handlers"]["console"]
    formatter = import_string(settings.LOGGING["formatters"][handler["formatter"]]["class"])
    caplog.handler.setFormatter(formatter())
    caplog.set_level(logging.ERROR)
    user = links.owner()
    for path, part in (
        (links.issue(user), "tavern.access.links.redeem"),
        (invitations.invite(user), "tavern.access.invitations.AcceptInvitation.get_user"),
    ):
        with mock.patch(part, side_effect=RuntimeError(f"while serving {path}")):
            assert Client(raise_request_exception=False).get(path).status_code == 500
        assert path[-20:] not in caplog.text
    assert caplog.text.count("RuntimeError: while serving") == 2
