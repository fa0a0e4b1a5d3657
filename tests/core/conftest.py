import pytest

from tests.kit import Night


@pytest.fixture
def night(db):
    return Night("toy")


@pytest.fixture
def ann(night):
    return night.join("Ann", "Boot")


@pytest.fixture
def ben(night):
    return night.join("Ben", "Clog")
