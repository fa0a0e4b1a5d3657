"""Everyone who might turn up at a table, rightly or not."""

from django.contrib.auth.models import User
from django.test import Client

from tavern.play import snapshot
from tavern.tables.models import Character, Picture, Scene
from tests.kit import Night, Person

SECRET = "marzipan-under-the-stairs"


class Cast:
    def __init__(self, slug="muncie"):
        self.night = night = Night(slug)
        self.player, self.neighbour, removed = night.party(3)
        night.gm.do("remove-player", player=removed.seat)
        elsewhere = Night(slug, adventure=False, owner=User.objects.create_user(f"rival-{slug}"))
        screen = Person(night)
        screen.client = Client()
        self.people = {
            "the GM": night.gm,
            "another GM": Person(night, elsewhere.table.owner),
            "a player": self.player,
            "another table's player": elsewhere.join("Elsewhere"),
            "a removed player": removed,
            "the screen": screen,
            "a stranger": night.stranger(),
        }
        self.picture = Picture.objects.create(
            table=night.table, media_type="image/png", data=SECRET.encode()
        )
        for row in (*night.state.all(Character), *night.state.all(Scene)):
            night.set(row, notes=SECRET)

    def everything(self):
        return snapshot.take(self.night.table.id), self.night.table.entries.count()
