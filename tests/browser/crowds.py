"""Sets tables, from empty to crowded, for each game named, and prints the way in as JSON."""

import json
import random
import sys
from unittest import mock

import django

#: Each player, and their character.
PEOPLE = {
    "Wilhelmina Featherstonehaugh 🐉": "Sir Reginald the Unready of Upper Wallop",
    "عبد الرحمن بن محمد الأندلسي": "شهرزاد بنت الوزير 🌙 the Teller",
    "W" * 40: "M" * 40,
    "Bo": "Pip",
    "🎲🎲🎲": "Ælfgifu Þórsdóttir-Nguyễn",
    "Anne-Marie O'Shaughnessy": "Brother Bartholomew 🍺",
    "Kester": "Old Mother Hubbard",
    "Maximilian": "Zed",
}
CHALLENGES = ("The Dread Portcullis of the Ninth Underkeep 🔥", "حارس البوابة القديمة", "Rats")
DOZEN = 12


def cookies(player):
    from tavern.access import devices

    return {devices.COOKIE: player.cookie}


def quiet(night):
    """One player in the second scene, with nothing asked of them."""
    (player,) = night.party(1)
    night.open_scene(1)
    night.open_scene(2)
    return {"code": night.table.code, "roller": cookies(player)}


def crowded(night):
    """Eight players in the second scene, half of whom have a roll open."""
    from tavern import limits
    from tavern.tables.models import Challenge
    from tests.bot.controls import usual_roll

    ready_made, players = night.game.starter.READY_MADE, []
    for number, (name, character) in enumerate(PEOPLE.items()):
        players.append(night.join(name[: limits.NAME]))
        original = ready_made[number % len(ready_made)].name
        players[-1].do("take-copy", original=original, name=character[: limits.NAME])
    night.open_scene(1)
    night.open_scene(2)
    model = type(night.state.all(Challenge)[0])
    for number in range(len(night.state.revealed(Challenge)), DOZEN):
        name = f"{CHALLENGES[number % len(CHALLENGES)]} {number}"
        night.add(model(name=name, scene=night.state.scene))
    for player in reversed(players[:4]):
        rolls = player.client.get(night.url("regions/"), {"page": "phone"}).json()["regions"]
        assert player.client.post(*usual_roll(rolls["rolls"])).status_code == 302
    players[5].do("real-dice", on=True)
    return {
        "code": night.table.code,
        "roller": cookies(players[0]),
        "real_dice": cookies(players[5]),
    }


def main(slug):
    from django.conf import settings

    from tests.kit import Night

    night = Night(slug)
    with mock.patch("random.SystemRandom", return_value=random.Random(1)):
        return {
            "empty": {"code": Night(slug, adventure=False).table.code},
            "unjoined": {"code": Night(slug).table.code},
            "quiet": quiet(Night(slug)),
            "crowded": crowded(night),
            "gm": {settings.SESSION_COOKIE_NAME: night.gm.client.session.session_key},
        }


if __name__ == "__main__":
    django.setup()
    print(json.dumps({slug: main(slug) for slug in sys.argv[1:]}))
