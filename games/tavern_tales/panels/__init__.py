"""What a player, the GM and the screen each see."""

from games.tavern_tales.panels.gm import (
    gm_board,
    gm_character,
    gm_character_more,
    gm_needs,
    gm_options,
    gm_tools,
)
from games.tavern_tales.panels.paper import banner, board, vitals
from games.tavern_tales.panels.phone import rolls, sheet
from games.tavern_tales.panels.tales import prompts

__all__ = [
    "banner",
    "board",
    "gm_board",
    "gm_character",
    "gm_character_more",
    "gm_needs",
    "gm_options",
    "gm_tools",
    "prompts",
    "rolls",
    "sheet",
    "vitals",
]
