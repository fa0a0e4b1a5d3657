import pytest

from tests.kit import Night


@pytest.fixture
def night(db):
    return Night("muncie", adventure=False)
