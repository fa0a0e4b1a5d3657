import pytest

from tests.kit import Night


@pytest.fixture
def night(db):
    night = Night("muncie")
    night.open_scene()
    return night


@pytest.fixture
def gm(night):
    return night.gm


@pytest.fixture
def bob(night):
    return night.join("Bob")


@pytest.fixture
def sara(night):
    return night.join("Sara")
