"""The admins of what every game shares. Importing a module registers its models."""

from tavern.prep.admin import seats, story, tables

__all__ = ["seats", "story", "tables"]
