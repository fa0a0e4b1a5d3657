"""What a player, the GM and the screen each see."""

from games.broken_tales.panels.builder import rolls
from games.broken_tales.panels.gm import (
    gm_board,
    gm_character,
    gm_character_more,
    gm_needs,
    gm_options,
    gm_tools,
)
from games.broken_tales.panels.player import prompts, sheet
from games.broken_tales.panels.public import banner, board, vitals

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
