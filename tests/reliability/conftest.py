import pytest

from tests.browser.server import Server
from tests.reliability.wire import Table


@pytest.fixture(scope="session")
def guarded_server(tmp_path_factory):
    """Shared by every test that does not stop it, with the limits that users get."""
    with Server(tmp_path_factory.mktemp("guarded"), TAVERN_RATE="") as server:
        yield server


@pytest.fixture
def table(guarded_server):
    guarded_server.errors.write_text("")
    yield Table(guarded_server)
    assert guarded_server.errors.read_text() == ""
