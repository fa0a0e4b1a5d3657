from tavern.counters.models import Counter
from tavern.pages.cards import Section
from tavern.pages.controls import RowCard, dial, edit_and_remove
from tavern.pages.parts import Content, Part
from tavern.play.state import State
from tavern.tables.models import Character


class Reading(Part, template="parts/game_night.html#reading"):
    name: str
    value: int
    segments: int


class Readings(Part, template="parts/game_night.html#readings"):
    readings: tuple[Reading, ...]


class CounterDial(Part, template="parts/game_night.html#counter-dial"):
    id: str
    name: str
    #: What stands before the buttons.
    label: Reading
    value: int
    lowest: int
    highest: int


def reading(counter: Counter, name: str) -> Reading:
    return Reading(name, counter.value, counter.segments)


def counter_dial(counter: Counter, *, for_gm: bool = False) -> CounterDial:
    lowest, highest = counter.bounds("value")
    label = reading(counter, "" if for_gm else str(counter))
    return CounterDial(
        counter.id, str(counter), label, counter.value, lowest if for_gm else 0, highest
    )


def readings(state: State, character_id: str = "") -> tuple[Reading, ...]:
    """Those that everyone sees, of the table or of a character that everyone sees."""
    counters = state.all(Counter, character_id=character_id, revealed=True)
    return tuple(reading(counter, str(counter)) for counter in counters)


def on_the_table(state: State) -> Content:
    """One card for them all, to leave room for the challenges."""
    found = readings(state)
    return Readings(found) if found else None


def on_the_sheet(state: State, character: Character) -> Content:
    counters = state.all(Counter, character_id=character.id, revealed=True)
    return Section("Counters", tuple(map(counter_dial, counters))) if counters else None


def for_gm(state: State, character: Character | None = None) -> Content:
    counters = state.all(Counter, character_id=character.id if character else "")
    return tuple(
        RowCard(
            row=counter.id,
            title=str(counter),
            subtitle="",
            hidden=not counter.revealed,
            notes=counter.notes,
            controls=(counter_dial(counter, for_gm=True), dial(counter, "revealed")),
            more=edit_and_remove(counter),
        )
        for counter in counters
    )
