import csv
import io

from django.db import models

from tavern.play.frame import load_frame
from tavern.sheets import cells
from tavern.sheets.columns import Column, layout_of
from tavern.sheets.parts import write_parts
from tavern.tables.models import StateModel, Table


def export_sheet(table: Table, sheet: str) -> str:
    """CSV, with its own line endings. Excel needs it saved as "utf-8-sig" to read accents."""
    layout = layout_of(table.game, sheet)
    state = load_frame(table.id).state
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(layout.labels)
    for row in state.all(layout.model):
        lists = [
            write_parts(part, state.all(part.model, **{f"{part.owner}_id": row.id}))
            for part in layout.parts
        ]
        writer.writerow([*(_cell(each, row) for each in layout.columns), *map(cells.guard, lists)])
    return text.getvalue()


def _cell(column: Column, row: StateModel) -> str:
    text = column.show(row)
    return text if isinstance(column.field, models.IntegerField) else cells.guard(text)
