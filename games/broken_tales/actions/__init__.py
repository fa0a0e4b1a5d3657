"""Everything anyone can do. Importing a module registers its actions."""

from games.broken_tales.actions import aftermath, checks, gm_tools, hunters, interludes
from games.broken_tales.actions.endings import scene_ended, session_ended

__all__ = [
    "aftermath",
    "checks",
    "gm_tools",
    "hunters",
    "interludes",
    "scene_ended",
    "session_ended",
]
