"""Two real workers on one PostgreSQL database and one Redis. `.ci/hosted` provides both."""

import os
import secrets
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.browser.server import Server
from tests.reliability.wire import PATIENCE, Player, sign_in


def pytest_runtest_setup(item):
    if not (os.environ.get("DATABASE_URL") and os.environ["TAVERN_TEST_REDIS_URL"]):
        pytest.skip("needs PostgreSQL and Redis: run .ci/hosted")


def query(url, sql, *values):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql, values)
        return [row[0] for row in cursor] if cursor.description else []


@contextmanager
def empty_database():
    server, name = os.environ["DATABASE_URL"], f"test_workers_{secrets.token_hex(4)}"
    query(server, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
    finally:
        query(server, f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def two_workers(folder, redis_url):
    """They start together, on an empty database and an empty data folder."""
    with empty_database() as url:
        workers = [Server(folder, DATABASE_URL=url, REDIS_URL=redis_url) for _ in range(2)]
        try:
            with ThreadPoolExecutor() as threads:
                list(threads.map(Server.start, workers))
            yield workers
        finally:
            for worker in workers:
                if worker.process:
                    worker.kill()


class Redis:
    """One that a test may stop."""

    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.folder, self.port = folder, free.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(
            ["redis-server", *options], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        raise AssertionError("Redis did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()


class Table:
    """Tales from Muncie, with the GM at the first worker."""

    def __init__(self, workers):
        self.url, self.gm = workers[0].environment["DATABASE_URL"], sign_in(workers[0])
        self.gm.get("/")
        where = self.gm.request("POST", "/tables/", "game=muncie").headers["Location"]
        self.code = self.gm.code = where.split("/")[2]
        (self.id,) = query(self.url, "SELECT id FROM tables_table WHERE code = %s", self.code)

    def stranger(self, worker):
        device = Player(worker, self.code)
        assert device.get().status == 200
        return device

    def join(self, name, worker):
        player = self.stranger(worker)
        player.do("join", name=name)
        player.do("take-copy", original="Bob", name=f"{name} II")
        (player.character,) = self.select("id", "muncie_character", name=f"{name} II")
        return player

    def select(self, column, rows, **equal):
        where = "".join(f" AND {name} = %s" for name in equal)
        sql = f"SELECT {column} FROM {rows} WHERE table_id = %s{where}"
        return query(self.url, sql, self.id, *equal.values())


@pytest.fixture(scope="session")
def workers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    with two_workers(folder, os.environ["TAVERN_TEST_REDIS_URL"]) as workers:
        yield workers


@pytest.fixture
def table(workers):
    yield Table(workers)
    assert workers[0].errors.read_text() == ""


@pytest.fixture
def redis(tmp_path):
    redis = Redis(tmp_path)
    redis.start()
    yield redis
    redis.kill()
