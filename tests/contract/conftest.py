from importlib import import_module
from pathlib import Path

import pytest

from tavern.play.action import actions_of
from tavern.play.game import installed_games
from tests.kit import Night

GAMES = [game.slug for game in installed_games()]
ACTIONS = [(game.slug, slug) for game in installed_games() for slug in sorted(actions_of(game))]


def examples_for(game):
    """The game's own, and the core's from each `*_examples.py` here."""
    files = Path(__file__).parent.glob("*_examples.py")
    modules = [f"tests.contract.{path.stem}" for path in files]
    found = {}
    for module in [*modules, f"tests.{game.label}.examples"]:
        found |= import_module(module).examples
    return found


class Case:
    """One action of one game, ready to be taken."""

    def __init__(self, game_slug, slug):
        self.night, self.slug = Night(game_slug), slug
        self.players = self.night.party(3)
        self.night.open_scene()
        self.action = actions_of(self.night.game)[slug]
        examples = examples_for(self.night.game)
        assert slug in examples, f"{slug} has no example: see tests/contract/steps.py"
        step = examples[slug](self.night, *self.players)
        self.actor = step.actor
        self.fields = dict(step.actor.fill(slug, step.fields).lists())

    def take(self, by=None, **extra):
        (by or self.actor).do(self.slug, **self.fields | extra)

    @property
    def entry(self):
        return self.night.table.entries.latest("id")


@pytest.fixture(params=ACTIONS, ids=":".join)
def case(request, db):
    return Case(*request.param)


@pytest.fixture(params=GAMES)
def night(request, db):
    return Night(request.param)
