from dataclasses import dataclass, field

from tavern import limits

#: Room for a full table under a long preamble.
MOST_LINES = limits.ROWS + 100
MOST_COLUMNS = 200


@dataclass(frozen=True)
class Line:
    #: As an editor or a spreadsheet counts it.
    number: int
    cells: list[str]


@dataclass
class Grid:
    """One reading of a file, without its blank lines."""

    lines: list[Line] = field(default_factory=list)
    #: A worksheet's name.
    title: str = ""
    #: What the GM should know if this reading is used, and what forbids using it.
    note: str = ""
    fault: str = ""

    def add(self, line: Line) -> None:
        if any(map(str.strip, line.cells)):
            self.lines.append(line)
