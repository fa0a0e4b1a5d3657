from dataclasses import replace

from tavern import limits
from tavern.play import fields
from tavern.play.action import Action, GMAction
from tavern.play.context import Play
from tavern.play.refusal import Refusal
from tavern.play.results import Result
from tavern.tables.models import Audience, Entry, Seat, Standing
from tavern.text import listed, quoted
from tavern.tray.actions import RollTray


class Whisper(GMAction):
    slug = "whisper"
    heading = "Whisper to a player"
    submit_label = "Whisper"

    to = fields.Rows(Seat, lambda action: action.state.player_seats, gone="They have left.")
    text = fields.Text(limits.WHISPER, required=True, label="Your words")

    def perform(self, play: Play, to: list[Seat], text: str) -> None:
        if not to:
            raise Refusal("Choose who hears it.")
        play.confide(to)
        play.tell(f"The GM whispers: {quoted(text)}")
        play.tell(f"To {listed(to)}.", secret=True)


class WhisperToGM(Action):
    slug = "whisper-to-gm"
    heading = "Whisper to the GM"
    submit_label = "Whisper"

    text = fields.Text(limits.WHISPER, required=True, label="Your words")

    def perform(self, play: Play, text: str) -> None:
        play.confide([self.seat])
        play.tell(f"{self.seat} whispers to the GM: {quoted(text)}")


REVEALABLE = (Whisper.slug, WhisperToGM.slug, RollTray.slug)


class RevealSecret(GMAction):
    """The secret entry stays as it was. A new one tells the table."""

    slug = "reveal-secret"

    entry = fields.Text(required=True)

    def clean_entry(self) -> Entry:
        secrets = self.state.table.entries.filter(
            audience=Audience.PRIVATE,
            action__in=REVEALABLE,
            standing__in=Standing.in_force(),
        )
        entry = secrets.filter(token=self.cleaned_data["entry"]).first()
        if entry is None:
            raise Refusal("That secret is no longer in the log.")
        if entry.token in self.state.stage.disclosed:
            raise Refusal("That has been revealed already.")
        return entry

    def perform(self, play: Play, entry: Entry) -> None:
        play.state.stage.disclosed.append(entry.token)
        play.state.stage.save()
        play.tell(f"Revealed: {entry.text} {entry.gm_text}")
        if entry.typed:
            play.tell("It was rolled with real dice.")
        if entry.result:
            play.show(replace(Result.from_json(entry.result), meaning="A secret roll, revealed."))
