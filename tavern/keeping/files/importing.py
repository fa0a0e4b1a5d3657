from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from tavern.keeping.contents import put_in
from tavern.keeping.files.parsing import parse
from tavern.keeping.files.reading import read_contents
from tavern.keeping.trial import draw_every_page
from tavern.play.refusal import Refusal
from tavern.tables.models import Table


def import_table(data: bytes, owner: User) -> Table:
    """Set a new table from a file, whole or not at all. Raises Refusal."""
    contents = read_contents(parse(data))
    try:
        with transaction.atomic():
            table = put_in(contents, owner)
            _try_its_pages(table)
    except IntegrityError as error:
        raise Refusal(
            f"That file is damaged: two of its rows clash ({error}). Nothing was imported."
        ) from error
    return table


def _try_its_pages(table: Table) -> None:
    try:
        draw_every_page(table)
    except Exception as error:
        raise Refusal(
            f"That file is damaged: {table.game.verbose_name} cannot show its rows "
            f"({type(error).__name__}: {error}). Nothing was imported."
        ) from error
