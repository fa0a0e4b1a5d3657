"""The admins of what every game shares. Importing a module registers its models."""

from tavern.prep.admin import gms, seats, story, tables

__all__ = ["gms", "seats", "story", "tables"]
