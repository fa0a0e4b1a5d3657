"""Limits a field to the rows of the Hunter who is acting."""

from collections.abc import Callable

from tavern.play.action import Action, CharacterAction
from tavern.tables.models import StateModel


def own(model: type[StateModel], **equal: object) -> Callable[[Action], list[StateModel]]:
    """The `among` of a Row or Rows field."""

    def among(action: Action) -> list[StateModel]:
        assert isinstance(action, CharacterAction)
        return action.state.all(model, character_id=action.actor.id, **equal)

    return among
