"""The manual says what the code does."""

import re
from pathlib import Path

from django.core.management import get_commands

ROOT = Path(__file__).parents[2]


def read(*paths):
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def test_the_code_in_adding_a_game_comes_from_the_toy_that_the_suite_plays():
    toy = read(*ROOT.glob("tests/toy/*.py"))
    blocks = re.findall(r"```python\n(.*?)```", read(ROOT / "docs/adding-a-game.md"), re.DOTALL)
    assert blocks
    assert [block for block in blocks if block not in toy] == []


def test_every_command_is_listed():
    ours = {name for name, app in get_commands().items() if app.startswith("tavern.")}
    assert set(re.findall(r"`tavern ([a-z]+)", read(ROOT / "docs/commands.md"))) == {"help", *ours}
