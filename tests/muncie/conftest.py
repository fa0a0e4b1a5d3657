import pytest

from games.muncie.models import Party, Roll
from tests.kit import Night


@pytest.fixture
def night(db):
    return Night("muncie")


@pytest.fixture
def bob(night):
    return night.join("Bob")


@pytest.fixture
def dave(night):
    return night.join("Dave")


@pytest.fixture
def sara(night):
    return night.join("Sara")


@pytest.fixture
def brian(night):
    return night.join("Brian")


def pool(night):
    return night.get(Party).teamwork


def fill_pool(night, teamwork):
    night.set(night.get(Party), teamwork=teamwork)


def rolled(night, player, move, faces, **fields):
    player.do("move", move=move, faces=faces, **fields)
    return night.get(Roll, character_id=player.character.id)
