"""Whispers and secret rolls are journal entries, so all of this is read from the log."""

from collections.abc import Iterator, Sequence

from tavern.pages.cards import Section
from tavern.pages.controls import Button, Buttons, ask, do
from tavern.pages.parts import Content, Part, Prompt
from tavern.play.log import Record
from tavern.play.state import State
from tavern.tables.models import Audience
from tavern.whispers.actions import REVEALABLE, Whisper, WhisperToGM

MOST_HEARD = 3
MOST_UNFOLDED = 2


class Heard(Part, template="parts/game_night.html#heard"):
    token: str
    text: str


class Secret(Part, template="parts/game_night.html#secret"):
    text: str
    reveal: Button


def heard(news: Sequence[Record]) -> Content:
    """The GM's whispers among a phone's news, oldest first."""
    whispers = [Heard(each.token, each.text) for each in news if each.action == Whisper.slug]
    return tuple(reversed(whispers[:MOST_HEARD]))


def unanswered(state: State, records: Sequence[Record]) -> Iterator[Prompt]:
    """What players have whispered, until the GM replies or play leaves it behind."""
    waiting = {seat.id for seat in state.player_seats}
    for record in records:
        if record.struck:
            continue
        if record.action == Whisper.slug:
            waiting -= set(record.recipients)
        elif record.action == WhisperToGM.slug and record.recipients[0] in waiting:
            reply = ask("Reply", Whisper.slug, to=record.recipients[0])
            yield Prompt("A whisper", Buttons(reply), 0, record.text)


def secrets(state: State, records: Sequence[Record]) -> Content:
    """For the GM: the recent ones that the table has not been told."""
    kept = tuple(
        Secret(
            f"{record.text} {record.gm_text}".replace("\n", " "),
            do("Reveal", "reveal-secret", entry=record.token).styled("quiet"),
        )
        for record in records
        if record.action in REVEALABLE
        and record.audience == Audience.PRIVATE
        and not record.struck
        and record.token not in state.stage.disclosed
    )
    older = kept[MOST_UNFOLDED:]
    folded = Section(f"Earlier secrets ({len(older)})", older, folded=True) if older else None
    return (kept[:MOST_UNFOLDED], folded)
