import pytest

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
