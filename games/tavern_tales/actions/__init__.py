"""Everything anyone can do. Importing a module registers its actions."""

from games.tavern_tales.actions import building, gm_tools, neutral, rolling, telling
from games.tavern_tales.actions.endings import scene_ended, session_ended

__all__ = ["building", "gm_tools", "neutral", "rolling", "scene_ended", "session_ended", "telling"]
