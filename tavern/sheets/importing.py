"""Bringing a sheet into a table: all of it as one step that can be undone, or none of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction

from tavern import limits
from tavern.play import scenes
from tavern.play.context import Play
from tavern.play.refusal import Refusal
from tavern.prep.recording import recorded
from tavern.sheets import cells
from tavern.sheets.columns import Column, Layout, layout_of, name_of
from tavern.sheets.drafts import Draft
from tavern.sheets.parts import read_parts
from tavern.sheets.reading import read_grids
from tavern.sheets.records import Record, read_records
from tavern.sheets.summary import Effect, RowSummary, Summary
from tavern.tables.models import Scene, StateModel, Table
from tavern.text import counted, quoted

MOST_PROBLEMS = 10


def import_sheet(
    table: Table, sheet: str, data: bytes, filename: str, *, preview: bool = False
) -> Summary:
    """Raises Refusal, with a line for each problem. A preview does it all, then rolls back."""
    layout = layout_of(table.game, sheet)
    records, notes = read_records(read_grids(data), layout, sheet)
    with transaction.atomic():
        with recorded(table.id) as play:
            summary = Import(play, layout, notes).run(records)
            if summary.changes_anything:
                play.tell(f"Imported {sheet} from {cells.shown(filename)}: {summary.counts}.")
        transaction.set_rollback(preview or not summary.changes_anything)
    return summary


def by_name(rows: Iterable[StateModel]) -> dict[str, list[StateModel]]:
    found = defaultdict(list)
    for row in rows:
        found[cells.fold(name_of(row))].append(row)
    return found


class Import:
    def __init__(self, play: Play, layout: Layout, notes: list[str]) -> None:
        self.play, self.layout, self.notes = play, layout, notes
        self.scenes = by_name(play.state.scenes)
        self.listed: Counter[type[StateModel]] = Counter()
        self.owned: dict[str, list[StateModel]] = defaultdict(list)
        for part in layout.parts:
            for row in play.state.all(part.model):
                self.owned[getattr(row, f"{part.owner}_id")].append(row)

    def run(self, records: list[Record]) -> Summary:
        drafts = self.draft_rows(records)
        everything = [each for draft in drafts for each in (draft, *draft.parts)]
        for draft in everything:
            draft.fill_values()
        new = [draft.row for draft in drafts if draft.is_new]
        self.rows = by_name([*self.play.state.all(self.layout.model), *new])
        for draft in everything:
            draft.fill_links(self.find)
        for draft in everything:
            draft.save(self.play)

        problems = [problem for draft in everything for problem in draft.problems]
        if more := problems[MOST_PROBLEMS:]:
            problems[MOST_PROBLEMS:] = [f"And {counted(len(more), 'more problem')}."]
        if problems:
            raise Refusal("\n".join(problems))
        for row in new:
            row.prepared(self.play)
        return Summary(tuple(map(summarise, records, drafts)), tuple(dict.fromkeys(self.notes)))

    def draft_rows(self, records: list[Record]) -> list[Draft]:
        given = [
            {key: text for key, text in record.cells.items() if isinstance(key, Column)}
            for record in records
        ]
        rows = self.match(self.layout, given, self.play.state.all(self.layout.model))
        drafts = []
        for record, row, values in zip(records, rows, given, strict=True):
            drafts.append(draft := Draft(self.layout, row, values, f"Line {record.line}"))
            for part in self.layout.parts:
                with draft.blaming(part.label):
                    self.draft_parts(draft, part, record.cells.get(part, ""))
        return drafts

    def draft_parts(self, owner: Draft, part: Layout, text: str) -> None:
        given, owned = list(read_parts(part, text)), self.owned[owner.row.id]
        self.listed[part.model] += len(given)
        if self.listed[part.model] > limits.ROWS:
            raise Refusal(f"{owner.place}: a table holds at most {limits.ROWS} {part.label}.")
        rows = self.match(part, given, [row for row in owned if isinstance(row, part.model)])
        for row, values in zip(rows, given, strict=True):
            if row._state.adding:
                setattr(row, part.owner, owner.row)
                owned.append(row)
            place = f"{owner.place}, column “{part.label}”, {cells.shown(values[part.key])}"
            owner.parts.append(Draft(part, row, values, place))

    def match(
        self, layout: Layout, given: list[dict[Column, str]], existing: Sequence[StateModel]
    ) -> list[StateModel]:
        """A row for each line, by name, and by scene if it gives one. Namesakes pair in order."""
        scene = [each for each in layout.columns if each.field.related_model is Scene]
        matched: dict[int, StateModel] = {}
        for columns in ([layout.key, *scene], [layout.key]):
            taken, free = set(matched.values()), defaultdict(list)
            for row in existing:
                if row not in taken:
                    free[tuple(cells.fold(each.show(row)) for each in columns)].append(row)
            for index, values in enumerate(given):
                namesakes = free[tuple(cells.fold(values.get(each, "")) for each in columns)]
                if not namesakes or index in matched:
                    continue
                if any(each in values and each not in columns for each in scene):
                    name = cells.shown(values[layout.key])
                    self.notes.append(f"{name} is added, and its namesake elsewhere is left alone.")
                else:
                    matched[index] = namesakes.pop(0)
        table = self.play.state.table
        return [matched.get(index) or layout.model(table=table) for index in range(len(given))]

    def find(self, draft: Draft, model: type[StateModel], name: str) -> StateModel:
        """The row that a cell names."""
        if model is Scene:
            return self.scene(name)
        if draft.layout.owner:
            owned = self.owned[getattr(draft.row, f"{draft.layout.owner}_id")]
            found = by_name(row for row in owned if isinstance(row, model))[cells.fold(name)]
        else:
            found = [row for row in self.rows[cells.fold(name)] if row != draft.row]
            scene = getattr(draft.row, "scene_id", None)
            found.sort(key=lambda row: getattr(row, "scene_id", None) != scene)
        if not found:
            raise ValidationError(f"There is no {model._meta.verbose_name} {cells.shown(name)}.")
        return found[0]

    def scene(self, name: str) -> StateModel:
        namesakes = self.scenes[cells.fold(name)]
        if not namesakes:
            title = Scene.field("name").clean(cells.read_text(name, one_line=True), None)
            namesakes.append(scenes.add_scene(self.play, title))
            self.notes.append(f"A new scene: {quoted(title)}.")
        return namesakes[0]


def summarise(record: Record, draft: Draft) -> RowSummary:
    details = tuple(draft.details())
    effect = Effect.ADDED if draft.is_new else Effect.CHANGED if details else Effect.UNCHANGED
    return RowSummary(record.line, str(draft.row), effect, details)
