import pytest

from games.ymiat.models import Monster
from tests.kit import Night


@pytest.fixture
def night(db):
    return Night("ymiat")


@pytest.fixture
def brakka(night):
    """A fighter, Fitness +2: longsword +5 with advantage, Defense +8, 12 HP."""
    return night.join("Brakka")


@pytest.fixture
def odile(night):
    """A wizard, Insight +2, expert in evocation: Defense +0, 6 HP, 6 SP."""
    return night.join("Odile")


@pytest.fixture
def hildy(night):
    """A cleric, Insight +2, proficient in evocation: Defense +6, 8 HP, 6 SP."""
    return night.join("Hildy")


@pytest.fixture
def finch(night):
    """A rogue, Fitness +2, expert in Stealth: Defense +4, 10 HP."""
    return night.join("Finch")


@pytest.fixture
def summon(night):
    def summon(name, **fields):
        night.gm.do("add-monsters", name=name, **fields)
        return night.state.all(Monster)[-1]

    return summon


@pytest.fixture
def troll(summon):
    """10 HP, AC 15, Defense target 18."""
    return summon("Troll")
