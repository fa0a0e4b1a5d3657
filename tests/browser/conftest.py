from pathlib import Path

import pytest

from tests.browser.room import Room, chromium
from tests.browser.server import Server


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="package")
def browser():
    """Closed before any other test runs, because Playwright holds the thread's event loop."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by every test that does not stop it. Each sets a table of its own."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def room(browser, server):
    server.errors.write_text("")
    room = Room(browser, server)
    yield room
    room.close()
    assert room.errors == []
    assert server.errors.read_text() == ""
