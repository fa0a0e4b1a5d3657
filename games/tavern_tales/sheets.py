"""Starting a character's sheet."""

from collections.abc import Mapping

from games.tavern_tales.models import Character, Track
from tavern.play.context import Play


def begin(play: Play, character: Character, signatures: Mapping[str, int]) -> Character:
    """Add a character with the basic tracks, and Signature ones of these sizes."""
    play.add(character).prepared(play)
    for name, size in signatures.items():
        play.add(Track(character=character, name=name, size=size, kind=Track.Kind.SIGNATURE))
    return character
