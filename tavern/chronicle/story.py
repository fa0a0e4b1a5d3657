"""The journal as one reader may see it, arranged by session and scene."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Q, QuerySet

from tavern.play.state import State
from tavern.tables.models import Audience, Entry, Scene, Standing
from tavern.whispers.actions import REVEALABLE

#: What happened in the room rather than in the story.
HOUSEKEEPING = (
    *("answer-request", "dismiss-whisper", "give-up", "got-it", "join", "lend", "lock"),
    *("pause", "prepare", "put-away", "remove-player", "resume", "set-picture", "take"),
)
OPENINGS = ("open-scene", "add-scene")


@dataclass(frozen=True)
class Moment:
    text: str
    gm_text: str
    tone: str
    notable: bool
    secret: bool
    #: The entry's token, where this reader can reveal it.
    revealable: str


@dataclass(frozen=True)
class Passage:
    """What happened in one scene."""

    scene: str
    text: str
    picture: str
    moments: tuple[Moment, ...]


@dataclass(frozen=True)
class Chapter:
    session: int
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Reader:
    state: State
    is_gm: bool = False
    seat_id: str | None = None

    def entries(self, session: int | None = None, search: str = "") -> QuerySet[Entry]:
        """Oldest first. A search reads only what this reader may read."""
        visible = Q(audience=Audience.EVERYONE)
        if self.is_gm:
            visible |= Q(audience=Audience.PRIVATE)
        elif self.seat_id:
            # SQLite cannot look into a JSON list, but ids are all of one length.
            visible |= Q(audience=Audience.PRIVATE, recipients__icontains=self.seat_id)
        entries = self.state.table.entries.filter(visible, standing__in=Standing.in_force())
        if session:
            entries = entries.filter(session=session)
        opened = self.state.all(Scene, opened=True)
        for word in search.split():
            # Unlike `icontains` on SQLite, this ignores the case of É and Ж too.
            found = Q(text__iregex=re.escape(word)) | Q(scene__iregex=re.escape(word))
            described = [each.name for each in opened if word.casefold() in each.text.casefold()]
            found |= Q(action__in=OPENINGS, audience=Audience.EVERYONE, scene__in=described)
            entries = entries.filter(
                found | Q(gm_text__iregex=re.escape(word)) if self.is_gm else found
            )
        unread = ("changes", "input", "throws", "recipients", "at")
        return entries.exclude(action__in=HOUSEKEEPING).defer(*unread).order_by("id")

    def chapters(self, entries: Iterable[Entry]) -> tuple[Chapter, ...]:
        """Pass no `iterator()`: on SQLite, nobody can act while its cursor is open."""
        return tuple(
            Chapter(
                session,
                tuple(
                    self._passage(scene, list(told))
                    for scene, told in groupby(chapter, lambda entry: entry.scene)
                ),
            )
            for session, chapter in groupby(entries, lambda entry: entry.session)
        )

    def _passage(self, name: str, entries: list[Entry]) -> Passage:
        """A scene is described where it opens, if its title still says which one it was."""
        scenes = self.state.all(Scene, name=name, opened=True)
        scene = scenes[0] if len(scenes) == 1 and any(map(opens_a_scene, entries)) else Scene()
        moments = (self._moment(entry) for entry in entries)
        told = tuple(moment for moment in moments if moment.text or moment.gm_text)
        return Passage(name, scene.text, scene.picture, told)

    def _moment(self, entry: Entry) -> Moment:
        # The scene's heading says what the first line of its opening would.
        text = entry.text.partition("\n")[2] if opens_a_scene(entry) else entry.text
        secret = entry.audience == Audience.PRIVATE
        hidden = secret and entry.token not in self.state.stage.disclosed
        return Moment(
            text=text.replace("\n", " "),
            gm_text=entry.gm_text.replace("\n", " ") if self.is_gm else "",
            tone=entry.result["tone"] if entry.result else "",
            notable=bool(entry.notable),
            secret=secret,
            revealable=entry.token if self.is_gm and hidden and entry.action in REVEALABLE else "",
        )


def opens_a_scene(entry: Entry) -> bool:
    return entry.action in OPENINGS and entry.audience == Audience.EVERYONE
