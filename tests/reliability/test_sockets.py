"""Who gets a socket, and for how long."""

from contextlib import ExitStack

import pytest

from tavern.live.consumer import DISMISSED
from tests.reliability.wire import Device, closing_code, hear, messages, opens, query, sign_in


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.test", "http://127.0.0.1:1"])
def test_another_site_cannot_open_a_socket(table, origin):
    assert opens(table.gm, "gm")
    assert not opens(table.gm, "gm", origin=origin)


def test_a_name_that_was_pointed_at_this_computer_gets_no_socket(table):
    def answer_to(name):
        host = f"{name}:{table.server.port}"
        handshake = {
            "Host": host,
            "Origin": f"http://{host}",
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "A" * 22 + "==",
        }
        return table.gm.request("GET", "live/?page=screen", headers=handshake).status

    assert (answer_to("tavern.test"), answer_to("rebound.test")) == (101, 403)


def test_a_socket_to_nowhere_is_refused_quietly(table):
    assert not opens(table.gm, "gm", path="/nowhere/")
    assert not opens(table.gm, "kitchen")


def test_a_page_that_talks_is_sent_away(table):
    with table.stranger().socket("screen") as socket:
        socket.send("hello")
        assert closing_code(socket)[0] == DISMISSED


def test_a_gm_who_signs_out_hears_nothing_more(table):
    ann, tablet = table.join("Ann"), sign_in(table.server, afresh=True)
    tablet.code = table.code
    with tablet.socket("gm") as panel, table.gm.socket("gm") as laptop:
        hear(panel, "Ann II")
        assert tablet.request("POST", "/admin/logout/").status == 302
        ann.roll()
        code, heard = closing_code(panel)
        hear(laptop, "Ann II rolls")
    assert code == DISMISSED
    assert "Ann II rolls" not in heard
    assert not opens(tablet, "gm")


def test_a_session_that_ends_behind_the_servers_back_ends_its_socket(table):
    tablet = sign_in(table.server, afresh=True)
    tablet.code = table.code
    with tablet.socket("gm") as panel:
        hear(panel, "Undo")
        key = tablet.cookies["tavern_session"]
        query(table.server, "DELETE FROM django_session WHERE session_key = ?", key)
        assert closing_code(panel)[0] == DISMISSED


def test_a_removed_players_page_goes_dark_and_stays_dark(table):
    ann, ben = table.join("Ann"), table.join("Ben")
    with ann.socket("phone") as phone:
        hear(phone, "Ann II")
        table.gm.do("remove-player", player=table.select("id", "tables_seat", name="Ann")[0])
        dark = hear(phone, "You have left this table")
        ben.roll()
        assert next(messages(phone)) == {}  # a heartbeat, and no roll
    assert {dark[name] for name in ("who", "now", "log", "rolls", "sheet", "table")} == {""}
    assert ann.roll().status == 403


def test_a_browser_gets_sixteen_sockets_and_others_still_get_theirs(table):
    ann, ben = table.stranger("192.0.2.1"), table.stranger("192.0.2.1")
    with ExitStack() as sockets:
        for _ in range(16):
            sockets.enter_context(ann.socket("phone"))
        assert not opens(ann, "phone")
        assert opens(ben, "phone")


def test_wrong_codes_count_on_sockets_too(table):
    ann, guesser = table.join("Ann", "192.0.2.2"), Device(table.server)
    guesser.address = ann.address

    def gets_in_after_a_wrong_code():
        assert not opens(guesser, "screen", path="/t/AAAA/live/")
        return opens(guesser, "screen", path=f"/t/{table.code}/live/")

    answers = [gets_in_after_a_wrong_code() for _ in range(45)]
    assert all(answers[:29])
    assert not all(answers)
    assert opens(ann, "phone")
