"""Falling and resting."""

from dataclasses import dataclass, replace
from math import ceil

from games.ymiat.rules.characters import Ability

HEARTS = 3
DEATH_SAVE_DC = 10
DEATH_SAVE_ABILITY = Ability.WILLPOWER


def after_hits(hp: int, hits: int) -> int:
    return max(0, hp - hits)


def owes_death_save(hp: int, hits: int) -> bool:
    """On reaching 0, and on any damage at 0. `hp` is from before the hits."""
    return hits > 0 and after_hits(hp, hits) == 0


@dataclass(frozen=True)
class Reserves:
    hp: int
    sp: int
    hearts: int
    recovery: int


def after_long_rest(now: Reserves, full: Reserves, level: int) -> Reserves:
    rested = replace(now, sp=full.sp, recovery=min(full.recovery, now.recovery + ceil(level / 2)))
    if now.hearts < HEARTS:
        return replace(rested, hearts=now.hearts + 1)
    return replace(rested, hp=full.hp)
