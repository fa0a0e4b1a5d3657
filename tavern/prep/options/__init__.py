"""What a game's admin.py builds on."""

from tavern.prep.options.catalogue import CatalogueAdmin
from tavern.prep.options.inlines import StackedStateInline, StateInline
from tavern.prep.options.state import StateAdmin

__all__ = ["CatalogueAdmin", "StackedStateInline", "StateAdmin", "StateInline"]
