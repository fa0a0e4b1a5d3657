from dataclasses import dataclass
from enum import StrEnum


class Effect(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    UNCHANGED = "unchanged"


@dataclass(frozen=True)
class RowSummary:
    line: int
    name: str
    effect: Effect
    #: Such as "wisdom: 1 → 2".
    details: tuple[str, ...]


@dataclass(frozen=True)
class Summary:
    """What an import did, or would do. As text, it is a line of counts and then the notes."""

    rows: tuple[RowSummary, ...]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        return "\n".join([f"{self.counts}.", *self.notes])

    def count(self, effect: Effect) -> int:
        return sum(row.effect == effect for row in self.rows)

    @property
    def counts(self) -> str:
        return ", ".join(f"{self.count(effect)} {effect}" for effect in Effect)

    @property
    def changes_anything(self) -> bool:
        return self.count(Effect.UNCHANGED) < len(self.rows)
