"""Mid-game tables, written straight into the data folder that the server will open."""

from dataclasses import dataclass

from django.conf import settings

from tavern.access import devices
from tavern.tables.models import Audience, Challenge, Entry, Standing
from tavern.tables.models.fields import new_id, next_position
from tests.bot.controls import read, usual_roll
from tests.kit import Night

PLAYERS = 6


@dataclass
class Seats:
    code: str
    gm: dict
    #: The cookies of each phone.
    phones: list


def region(player, name):
    return player.client.get(player.night.url("regions/"), {"page": "phone"}).json()["regions"][
        name
    ]


def mid_game(slug):
    """Six players in the second scene, each of whom has rolled and seen it through."""
    night = Night(slug)
    players = night.party(4)
    for number in range(len(players), PLAYERS):
        players.append(night.join(f"Player {number + 1}"))
        original = night.game.starter.READY_MADE[number % 4].name
        players[-1].do("take-copy", original=original, name=f"Latecomer {number}")
    night.open_scene(1)
    night.open_scene(2)
    for player in players:
        assert player.client.post(*usual_roll(region(player, "rolls"))).status_code == 302
        while "data-buzz" in (asked := region(player, "now")):
            answer = next(each for each in read(asked).controls if each.method == "post")
            assert player.client.post(*answer.as_shown()).status_code == 302
    session = {settings.SESSION_COOKIE_NAME: night.gm.client.session.session_key}
    return night, Seats(night.table.code, session, [{devices.COOKIE: p.cookie} for p in players])


def age(night, entries=100_000, challenges=300):
    """Add years of journal behind the present, and challenges in other scenes."""
    table = night.table
    recent = list(table.entries.order_by("id").values())
    old = recent[-1] | {"standing": Standing.DONE}
    # One entry in twenty is the GM's alone, and one in a thousand a whisper.
    secret = {"audience": Audience.PRIVATE, "result": None, "input": {}, "throws": []}
    whisper = secret | {"action": "whisper", "recipients": [night.state.player_seats[0].id]}
    kinds = [whisper, *(secret if n % 20 == 0 else {} for n in range(1, 1000))]
    table.entries.all().delete()
    Entry.objects.bulk_create(
        (
            Entry(**old | kinds[n % 1000] | {"id": None, "receipt": f"old{n}", "token": new_id()})
            for n in range(entries)
        ),
        batch_size=2000,
    )
    Entry.objects.bulk_create(Entry(**each | {"id": None}) for each in recent)

    model = night.state.challenges(Challenge)[0]
    values = type(model).objects.filter(pk=model.pk).values()[0]
    values["scene_id"] = night.state.scenes[-1].id
    type(model).objects.bulk_create(
        type(model)(**values | {"id": new_id(), "position": next_position()})
        for _ in range(challenges)
    )
