"""A page is a few named regions, each filled with parts."""

from collections.abc import Set

from tavern.pages import gm, phone, screen
from tavern.pages.commons import Commons
from tavern.pages.parts import Content
from tavern.pages.viewers import Page, Viewer
from tavern.play.draft import Draft


def regions_for(
    commons: Commons, viewer: Viewer, online: Set[str] = frozenset(), draft: Draft | None = None
) -> dict[str, Content]:
    """Runs no query. `online` holds the ids of the seats whose phones are connected."""
    if viewer.page is Page.SCREEN:
        return screen.regions(commons, viewer)
    if viewer.page is Page.GM:
        return gm.regions(commons, viewer, draft or Draft(), online)
    return phone.regions(commons, viewer, draft or Draft())
