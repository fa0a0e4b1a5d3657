from itertools import islice
from typing import Any

from django.core.management.base import CommandError, CommandParser

from tavern.dice.tapes import ImpossibleFaces, Tape, TypedTape, read_faces, write_faces
from tavern.server.management.base import TavernCommand
from tavern.text import counted
from tavern.tray.notation import BadNotation, Notation, parse


class Command(TavernCommand):
    help = "Roll dice, such as 2d6+1 or 4d6kh3. The last word printed is the total."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("notation", nargs="+", help="the dice to roll")
        parser.add_argument("--faces", metavar="F,F,...", help="what real dice showed, in order")

    def handle(self, *, notation: list[str], faces: str | None, **options: Any) -> None:
        try:
            parsed = parse(" ".join(notation))
            roll = parsed.roll(Tape() if faces is None else typed(parsed, faces))
        except (BadNotation, ImpossibleFaces) as error:
            raise CommandError(error) from None
        handfuls = (
            " ".join(str(die.face) if die.counts else f"({die.face})" for die in thrown)
            for thrown in roll.landed
        )
        self.stdout.write(f"{parsed}: [{'] ['.join(handfuls)}] = {roll.total}")


def typed(notation: Notation, text: str) -> Tape:
    """Deal one list of faces out to the handfuls."""
    faces = [face for throw in read_faces(text) for face in throw]
    counts = [handful.count for handful in notation.handfuls]
    if len(faces) != sum(counts):
        raise ImpossibleFaces(f"{notation} takes {counted(sum(counts), 'face')}, not {len(faces)}.")
    rest = iter(faces)
    return TypedTape(write_faces(islice(rest, count) for count in counts))
