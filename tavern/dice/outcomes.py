from enum import Enum, StrEnum


class Tone(StrEnum):
    """How an outcome feels. Each has its own shape and colour, the same in every game."""

    TERRIBLE = "terrible"
    BAD = "bad"
    MIXED = "mixed"
    GOOD = "good"
    GREAT = "great"
    PLAIN = "plain"


class BaseOutcome(Enum):
    """A game lists its outcomes, worst first, as `KEY = "What the table reads", Tone`."""

    def __init__(self, label: str, tone: Tone) -> None:
        self.label = label
        self.tone = tone

    @property
    def key(self) -> str:
        return self.name.lower()
