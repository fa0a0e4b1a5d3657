import pytest

from games.broken_tales.models import Descriptor, Gift, Hunter, Threat
from tests.kit import Night


@pytest.fixture
def night(db):
    return Night("broken-tales")


@pytest.fixture
def garou(night):
    """A player whose Hunter has 6 Soma, two Descriptors and two Gifts."""
    hunter = night.add(Hunter(name="Garou"))
    for text in ("Keen nose", "Long teeth"):
        night.add(Descriptor(character=hunter, text=text))
    night.add(Gift(character=hunter, name="Lope", successes=1))
    night.add(Gift(character=hunter, name="Howl", successes=2, price=1))
    return night.join("Garou")


@pytest.fixture
def gothel(night):
    return night.join("Dame Gothel")


@pytest.fixture
def nose(night, garou):
    return night.get(Descriptor, text="Keen nose")


@pytest.fixture
def howl(night, garou):
    return night.get(Gift, name="Howl")


@pytest.fixture
def pig(night):
    return night.add(Threat(name="Pig Head", level=3, wound_limit=1))
