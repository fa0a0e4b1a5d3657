from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from tavern.keeping.contents import put_in
from tavern.keeping.files.parsing import parse
from tavern.keeping.files.reading import read_contents
from tavern.pages.commons import Commons
from tavern.pages.parts import render
from tavern.pages.regions import regions_for
from tavern.pages.viewers import Page, Viewer
from tavern.play.action import Visitor
from tavern.play.frame import load_frame
from tavern.play.refusal import Refusal
from tavern.tables.models import Character, Table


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
    """Only a game knows what its rows must hold. If it can draw them all, they are sound."""
    visitor = Visitor("", table.owner_id)
    try:
        commons = Commons(load_frame(table.id))
        pages = [(Page.SCREEN, ""), (Page.GM, "")]
        pages += [(Page.STAND_IN, each.id) for each in commons.state.all(Character)]
        for page, character_id in pages:
            viewer = Viewer.of(page, visitor, "http://localhost", character_id)
            render(tuple(regions_for(commons, viewer, frozenset()).values()), table.code)
    except Exception as error:
        raise Refusal(
            f"That file is damaged: {table.game.verbose_name} cannot show its rows "
            f"({type(error).__name__}: {error}). Nothing was imported."
        ) from error
