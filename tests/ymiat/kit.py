from games.ymiat.models import Roll, Threat
from games.ymiat.sheets import Sheet


def owned(person, model, name):
    return person.night.get(model, character_id=person.character.id, name=name)


def sheet(person):
    state = person.night.state
    return Sheet(state, state.characters_of(person.seat)[0])


def latest(person):
    return person.night.get(Roll, character_id=person.character.id)


def threats(person):
    return person.night.state.all(Threat, character_id=person.character.id)


def fresh(night, row):
    return night.state.get(type(row), row.id)


def arrange(person, **values):
    person.night.set(person.character, **values)
