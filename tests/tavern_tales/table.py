"""Short ways to roll, tell and read the paper."""

from games.tavern_tales import offers, picks
from games.tavern_tales.models import Challenge, Condition, Shortcut, Tale, Track

DRAWN = {"empty": "[ ]", "marked": "[/]", "lingering": "[X]", "permanent": "[∎]"}
SLEEPERS = "Turn back the sleepers"
CROWD = "The crowd reaches the water"


def newest_tale(player):
    return player.night.state.all(Tale, character_id=player.character.id)[-1]


def good_tale(player, **choices):
    player.do("roll", attribute="brawn", faces="20", **choices)
    return newest_tale(player)


def bad_tale(player, **choices):
    player.do("roll", attribute="brawn", faces="1", **choices)
    return newest_tale(player)


def key(effect, target=None):
    return f"{effect}:{target.id}" if target else effect


def tell(player, tale, effect, target=None, **more):
    player.do("tell", tale=tale, effect=key(effect, target), **more)


def offered(night, tale):
    state = night.state
    return [pick.key for pick in picks.legal(state, state.get(Tale, tale.id))]


def challenge(night, name=SLEEPERS):
    return night.get(Challenge, name=name)


def shortcut(night, name="The gong"):
    return night.add(Shortcut(challenge=challenge(night), name=name))


def track(player, name="Health"):
    return player.night.get(Track, character_id=player.character.id, name=name)


def drawn(player, name="Health"):
    return "".join(DRAWN[box] for box in offers.boxes(player.night.state, track(player, name)))


def condition(player, name="Chilled", **fields):
    return player.night.add(Condition(track=track(player), name=name, **fields))
