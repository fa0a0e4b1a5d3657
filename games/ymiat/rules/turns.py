"""Modes of play, and what a turn holds."""

from enum import StrEnum

MOMENTS = 3


class Mode(StrEnum):
    DOWNTIME = "downtime"
    EXPLORATION = "exploration"
    ENCOUNTER = "encounter"


class Side(StrEnum):
    """Whose turn it is, in the order of a round."""

    PLAYERS = "players"
    MONSTERS = "monsters"
    #: Players who were surprised go after the monsters.
    AMBUSHED = "ambushed"

    @property
    def place(self) -> int:
        return list(Side).index(self)


class Deed(StrEnum):
    """What a character can do on a turn, besides attacking and casting."""

    DASH = "dash"
    DODGE = "dodge"
    HELP = "help"
    HIDE = "hide"
    READY = "ready"
    SEARCH = "search"
    USE_AN_OBJECT = "use_an_object"
    IMPROVISE = "improvise"
    #: Counted only under 3 Moments.
    MOVE = "move"


def allowance(moments: bool, lost_hearts: int) -> int:
    """A turn's one action, or its Moments."""
    return MOMENTS - lost_hearts if moments else 1


def spell_cost(moments: bool, spell_level: int) -> int:
    return 2 if moments and spell_level else 1


def repeat_attack_disadvantages(moments: bool, earlier_attacks: int) -> int:
    return min(earlier_attacks, 2) if moments else 0
