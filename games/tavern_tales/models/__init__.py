from games.tavern_tales.models.challenges import Challenge, Shortcut
from games.tavern_tales.models.characters import Character, Condition, Item, Track, Trait
from games.tavern_tales.models.tales import Story, Tale

__all__ = [
    "Challenge",
    "Character",
    "Condition",
    "Item",
    "Shortcut",
    "Story",
    "Tale",
    "Track",
    "Trait",
]
