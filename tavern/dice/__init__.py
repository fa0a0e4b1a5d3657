"""Dice and outcomes. Nothing here imports Django, so every game's rules may use it."""

from tavern.dice.outcomes import BaseOutcome, Tone
from tavern.dice.throws import Dice, Keep, RandomDice, Throw

__all__ = ["BaseOutcome", "Dice", "Keep", "RandomDice", "Throw", "Tone"]
