import pytest

from tests.contract.conftest import GAMES
from tests.keeping.play import Evening


@pytest.fixture(params=GAMES)
def evening(request, db):
    return Evening(request.param)


@pytest.fixture
def muncie(db):
    """One scene open, and one roll on the table."""
    evening = Evening("muncie")
    evening.open_scene()
    evening.players[0].do("move", move="notice", faces="4,4")
    return evening
