"""A whole table as one JSON file."""

from tavern.keeping.files.format import MOST_BYTES
from tavern.keeping.files.importing import import_table
from tavern.keeping.files.writing import export_table

__all__ = ["MOST_BYTES", "export_table", "import_table"]
