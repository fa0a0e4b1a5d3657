"""Settings that are read from the environment, and need checking."""

import os

from django.core.exceptions import ImproperlyConfigured

from tavern import limits


def rate() -> int:
    chosen = os.environ.get("TAVERN_RATE", "").strip() or str(limits.RATE)
    if not chosen.isdecimal() or len(chosen) > 6:
        raise ImproperlyConfigured(
            f"TAVERN_RATE is “{chosen}”. It must be a whole number of requests a second, "
            "below a million, or 0 for no limit."
        )
    return int(chosen)
