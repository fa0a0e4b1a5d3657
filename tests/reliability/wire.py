"""People at the real server, with no browser: plain HTTP and sockets."""

import http.client
import json
import secrets
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from http.cookies import SimpleCookie
from threading import Barrier
from urllib.parse import urlencode

from bs4 import BeautifulSoup
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

PATIENCE = 60


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def soup(self):
        return BeautifulSoup(self.text, "html.parser")


class Device:
    def __init__(self, server, code=""):
        self.server, self.code, self.cookies = server, code, {}
        #: The server believes a proxy on its own computer about where a request came from.
        self.address = "127.0.0.1"

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    @property
    def headers(self):
        return {
            "Cookie": self.cookie_header,
            "X-CSRFToken": self.cookies.get("tavern_csrf", ""),
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
            "X-Forwarded-For": self.address,
        }

    def connection(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE))

    def request(self, method, path, body=None, headers=()):
        with self.connection() as connection:
            connection.request(method, self.url(path), body, self.headers | dict(headers))
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read().decode())
        for header in reply.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        return reply

    def url(self, path):
        return path if path.startswith("/") else f"/t/{self.code}/{path}"

    def get(self, path=""):
        return self.request("GET", path)

    def post(self, slug, /, **fields):
        return self.request("POST", f"do/{slug}/", urlencode({"key": new_key()} | fields))

    def do(self, slug, /, **fields):
        reply = self.post(slug, **fields)
        assert reply.status == 204, reply.text

    def socket(self, page, path="live/", **options):
        host = f"127.0.0.1:{self.server.port}"
        options = {"origin": f"http://{host}", "proxy": None, "open_timeout": PATIENCE} | options
        headers = {"Cookie": self.cookie_header, "X-Forwarded-For": self.address}
        url = f"ws://{host}{self.url(path)}?page={page}"
        return connect(url, additional_headers=headers, **options)


class Player(Device):
    """At a game of Tales from Muncie."""

    def roll(self, **fields):
        return self.post("move", character=self.character, move="convince", **fields)


class Table:
    def __init__(self, server):
        self.server, self.gm = server, sign_in(server)
        self.gm.get("/")
        where = self.gm.request("POST", "/tables/", "game=muncie").headers["Location"]
        self.code = self.gm.code = where.split("/")[2]
        ((self.id,),) = query(server, "SELECT id FROM tables_table WHERE code = ?", self.code)

    def stranger(self, address="127.0.0.1"):
        device = Player(self.server, self.code)
        device.address = address
        device.get()
        return device

    def join(self, name, address="127.0.0.1"):
        player = self.stranger(address)
        player.do("join", name=name)
        player.do("take-copy", original="Bob", name=f"{name} II")
        (player.character,) = self.select("id", "muncie_character", name=f"{name} II")
        return player

    def select(self, column, rows, **equal):
        """Straight from the database, so that no fault in Tavern's reading can hide one."""
        where = "".join(f" AND {name} = ?" for name in equal)
        sql = f"SELECT {column} FROM {rows} WHERE table_id = ?{where} ORDER BY rowid"
        return [value for (value,) in query(self.server, sql, self.id, *equal.values())]

    def open_roll(self, roller, teamwork):
        """A 7, with so much teamwork in the pool to spend on it."""
        self.gm.do("rule", row=self.select("id", "muncie_party")[0], dial="teamwork", by=teamwork)
        roller.roll(faces="3,3")
        return self.select("id", "muncie_roll")[0]

    def rolls(self):
        return self.select("text", "tables_entry", action="move")


def new_key():
    return secrets.token_hex(8)


def sign_in(server, *, afresh=False):
    """The GM, by a link of their own: the printed one is left for a browser."""
    gm = Device(server)
    if afresh or not hasattr(server, "gm_session"):
        assert gm.get("/" + server.run("link").strip().split("/", 3)[3]).status == 302
        if not afresh:
            server.gm_session = dict(gm.cookies)
    else:
        gm.cookies = dict(server.gm_session)
    return gm


def query(server, sql, *values):
    path = server.folder / "data" / "tavern.sqlite3"
    with closing(sqlite3.connect(path, timeout=PATIENCE)) as database, database:
        return database.execute(sql, values).fetchall()


def is_sound(server):
    intact = query(server, "PRAGMA integrity_check") == [("ok",)]
    return intact and query(server, "PRAGMA foreign_key_check") == []


def at_once(*deeds):
    """Do each in its own thread, from a common start."""
    start = Barrier(len(deeds))

    def run(deed):
        start.wait()
        return deed()

    with ThreadPoolExecutor(len(deeds)) as threads:
        return list(threads.map(run, deeds))


def messages(socket):
    """The regions of each message. Heartbeats never stop, so the patience is for them all."""
    deadline = time.monotonic() + PATIENCE
    while True:
        yield json.loads(socket.recv(max(0, deadline - time.monotonic())))["regions"]


def closing_code(socket):
    """Wait for the server to close a socket. Returns its code, and all that it sent first."""
    heard = ""
    try:
        for regions in messages(socket):
            heard += "".join(regions.values())
    except ConnectionClosed as closed:
        return closed.rcvd.code, heard


def opens(device, page, **options):
    try:
        with device.socket(page, **options):
            return True
    except InvalidStatus:
        return False


def hear(socket, words):
    """Wait for a message that holds `words`."""
    return next(each for each in messages(socket) if words in "".join(each.values()))
