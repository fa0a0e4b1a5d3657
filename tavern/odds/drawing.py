"""A chart, measured out for the page's SVG and its table. Widths are percentages."""

from dataclasses import dataclass
from fractions import Fraction

from tavern.dice.chances import percent
from tavern.odds.question import Bar, Chart, Odds

ROW_HEIGHT = 34
#: A narrower slice has no room for its figure on a phone. The table still has it.
ROOM_FOR_A_FIGURE = Fraction(16, 100)


@dataclass(frozen=True)
class Slice:
    outcome: str
    tone: str
    fraction: str
    chance: str
    roughly: str
    left: str
    width: str
    #: Where its figure goes, if there is room for one.
    middle: str
    possible: bool


@dataclass(frozen=True)
class Row:
    label: str
    asked: bool
    top: int
    slices: tuple[Slice, ...]


@dataclass(frozen=True)
class Drawing:
    chart: Chart
    rows: tuple[Row, ...]
    height: int
    #: In letters.
    label_width: int


def slices_of(odds: Odds) -> tuple[Slice, ...]:
    def share(part: Fraction) -> str:
        return f"{float(part):.3%}"

    slices, left = [], Fraction(0)
    for outcome, chance in odds.items():
        slices.append(
            Slice(
                outcome=outcome.label,
                tone=outcome.tone,
                fraction=str(chance),
                chance=percent(chance, 1),
                roughly=percent(chance),
                left=share(left),
                width=share(chance),
                middle=share(left + chance / 2) if chance >= ROOM_FOR_A_FIGURE else "",
                possible=chance > 0,
            )
        )
        left += chance
    return tuple(slices)


def draw(chart: Chart) -> Drawing:
    def row(place: int, bar: Bar) -> Row:
        return Row(bar.label, bar.asked, place * ROW_HEIGHT, slices_of(bar.odds))

    rows = tuple(row(place, bar) for place, bar in enumerate(chart.bars))
    return Drawing(chart, rows, len(rows) * ROW_HEIGHT, max(len(each.label) for each in rows))
