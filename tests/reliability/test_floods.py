"""One phone sends too much, or too slowly. The table plays on."""

import re
import socket
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Event

import pytest
from websockets.exceptions import ConnectionClosed

from tests.reliability.wire import PATIENCE, closing_code

KB, MB = 2**10, 2**20


def begin_posting(connection, device, path, headers):
    connection.putrequest("POST", device.url(path))
    for name, value in (device.headers | headers).items():
        connection.putheader(name, value)
    connection.endheaders()


def answer_to_headers_alone(device, length):
    with device.connection() as connection:
        begin_posting(connection, device, "do/join/", {"Content-Length": length})
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_a_big_body_is_refused_before_any_of_it_is_read(table):
    forger = table.stranger()
    forger.cookies["tavern_session"] = "x" * 32
    for device in (table.stranger(), table.join("Ann"), forger):
        status, text = answer_to_headers_alone(device, 256 * KB + 1)
        assert status == 413
        assert "more than 256 KB" in text


def test_a_gm_may_send_more_but_not_without_end(table):
    assert table.gm.post("lock", locked=True, padding="x" * 300 * KB).status == 204
    status, text = answer_to_headers_alone(table.gm, 300 * MB + 1)
    assert status == 413
    assert "at most 300 MB" in text


def test_a_body_that_does_not_state_its_length_is_cut_off_at_the_limit(table):
    device = table.stranger()
    with device.connection() as connection:
        begin_posting(connection, device, "do/join/", {"Transfer-Encoding": "chunked"})
        connection.send(b"%x\r\n%s\r\n" % (257 * KB, b"x" * 257 * KB))
        assert connection.getresponse().status == 413


def peak_memory(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * KB


def pour(device, headers, piece=b"x" * MB):
    """Begin a request, and send 64 MB more whatever the answer is."""
    start = f"POST {device.url('do/join/')} HTTP/1.1\r\nHost: localhost\r\n"
    start += f"Cookie: {device.cookie_header}\r\n{headers}"
    address = ("127.0.0.1", device.server.port)
    with socket.create_connection(address, PATIENCE) as connection, suppress(ConnectionError):
        connection.sendall(start.encode())
        for _ in range(64):
            connection.sendall(piece)
        connection.recv(1)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_64_mb_sent_in_any_way_take_less_than_20_mb_of_memory(table):
    ann = table.join("Ann")
    before = peak_memory(table.server)
    for device in (ann, table.gm):
        pour(device, f"Content-Length: {64 * MB}\r\n\r\n")
        pour(device, "Transfer-Encoding: chunked\r\n\r\n", b"%x\r\n%s\r\n" % (MB, b"x" * MB))
        pour(device, "Endless-Header: ")
    with ann.socket("phone") as phone:
        with suppress(ConnectionClosed):
            phone.send(b"x" * 64 * MB)
        assert closing_code(phone)[0] == 1009  # too big
    assert peak_memory(table.server) - before < 20 * MB
    assert ann.roll().status == 204


def test_requests_that_stop_halfway_hold_up_nobody_even_their_sender(table):
    ann = table.join("Ann", "192.0.2.3")
    with ExitStack() as connections:
        for _ in range(12):
            connection = connections.enter_context(ann.connection())
            begin_posting(connection, ann, "do/move/", {"Content-Length": 100})
        assert ann.roll().status == 204


def test_a_flood_is_refused_while_a_neighbour_at_the_same_address_plays_on(table):
    flooder, ann = (table.join(name, "192.0.2.4") for name in ("Flo", "Ann"))
    refused, enough = Event(), Event()

    def flood():
        replies = []
        while not enough.is_set() and len(replies) < 50:
            replies.append(flooder.roll())
            if replies[-1].status == 429:
                refused.set()
        return replies

    with ThreadPoolExecutor(80) as threads:
        floods = [threads.submit(flood) for _ in range(80)]
        try:
            assert refused.wait(PATIENCE)
            before = len(table.rolls())
            assert ann.roll().status == 204
        finally:
            enough.set()
    replies = [reply for each in floods for reply in each.result()]
    counts = Counter(reply.status for reply in replies)
    rollers = [text.split()[0] for text in table.rolls()]
    assert counts.keys() == {204, 429}
    assert rollers.count("Flo") == counts[204]
    assert "sending too much" in next(reply.text for reply in replies if reply.status == 429)
    # Sixty-four of the flood's rolls were waiting when she tapped, and she went ahead of most.
    assert rollers.index("Ann") - before < 32
