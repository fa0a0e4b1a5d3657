"""Everything anyone can do. Importing a module registers its actions."""

from games.muncie.actions import characters, gm_moves, moves, teamwork
from games.muncie.actions.endings import scene_ended, session_ended

__all__ = ["characters", "gm_moves", "moves", "scene_ended", "session_ended", "teamwork"]
