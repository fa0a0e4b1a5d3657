import pytest

from tests.kit import Night


@pytest.fixture
def night(db):
    night = Night("tavern-tales")
    night.open_scene()
    return night


@pytest.fixture
def hessa(night):
    """Brawn +3, Spirit +2, Finesse +1, Mind −1."""
    return night.join("Hessa")


@pytest.fixture
def odo(night):
    return night.join("Odo")
