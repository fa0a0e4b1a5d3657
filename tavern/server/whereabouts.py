"""Where the server last listened, so that other commands can print addresses that work."""

from pathlib import Path

from django.conf import settings

from tavern.server import network


def _path() -> Path:
    return Path(settings.DATA_DIR, "last-address")


def remember(own_origin: str) -> None:
    phones = network.origin_for_phones(own_origin)
    _path().write_text(f"{own_origin}\n{phones}\n", encoding="utf-8")


def recall() -> tuple[str, str]:
    """The origin for this computer, and the one for phones."""
    if settings.TAVERN_URL:
        return settings.TAVERN_URL, settings.TAVERN_URL
    try:
        own, phones = _path().read_text(encoding="utf-8").split()
    except (OSError, ValueError):
        own = network.origin_of("127.0.0.1", network.FIRST_PORT)
        phones = network.origin_for_phones(own)
    return own, phones
