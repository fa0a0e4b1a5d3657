import pytest
from django.contrib.auth.models import User

from tests.kit import Night


@pytest.fixture
def night(db):
    return Night("muncie")


@pytest.fixture
def gm(night):
    return night.gm.client


@pytest.fixture
def guest(db):
    """Another GM on the same server."""
    return User.objects.create_user("guest")
