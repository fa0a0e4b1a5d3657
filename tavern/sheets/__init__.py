"""Characters and challenges as spreadsheets, for any game."""

from tavern.sheets.columns import SHEETS
from tavern.sheets.exporting import export_sheet
from tavern.sheets.importing import import_sheet
from tavern.sheets.reading import MOST_BYTES
from tavern.sheets.summary import Summary

__all__ = ["MOST_BYTES", "SHEETS", "Summary", "export_sheet", "import_sheet"]
