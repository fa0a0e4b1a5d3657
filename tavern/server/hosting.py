"""PostgreSQL, Redis and a proxy. The settings import this, so it may not need them."""

import os
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

Setting = dict[str, Any]

#: For each worker.
MOST_CONNECTIONS = 16


def public_origin() -> str:
    """Where people reach Tavern through a proxy, if they do."""
    url = _url("TAVERN_URL", "https://tavern.example.org", "https", "http").rstrip("/")
    parts = urlsplit(url)
    if url and (not parts.hostname or url.partition("://")[2] != parts.netloc):
        raise ImproperlyConfigured("TAVERN_URL must be a host's address, with no path after it.")
    return url.lower()


def database() -> Setting | None:
    example = "postgres://user:password@host/name"
    if not (url := _url("DATABASE_URL", example, "postgres", "postgresql")):
        return None
    _require("DATABASE_URL", "dj_database_url", "psycopg", "psycopg_pool")
    import dj_database_url

    try:
        found: Setting = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise _unreadable("DATABASE_URL", example) from None
    if not found["NAME"]:
        raise _unreadable("DATABASE_URL", example)
    # Each request runs in a thread of its own, so without a pool each would connect afresh.
    pool = {"min_size": 1, "max_size": MOST_CONNECTIONS, "timeout": 10}
    return found | {"OPTIONS": {"connect_timeout": 10, **found.get("OPTIONS", {}), "pool": pool}}


def redis_url() -> str:
    if url := _url("REDIS_URL", "redis://host:6379/0", "redis", "rediss", "unix"):
        _require("REDIS_URL", "channels_redis")
    return url


def channel_layer(url: str) -> Setting:
    return {
        "BACKEND": "tavern.server.layer.SharedLayer",
        "CONFIG": {
            # The layer waits five seconds at a time for a message, so a socket must outwait it.
            "hosts": [{"address": url, "socket_connect_timeout": 1, "socket_timeout": 8}],
            "prefix": "tavern",
            "capacity": 1000,
            # Each heartbeat renews a membership, so those of a stopped worker can lapse soon.
            "group_expiry": 30,
            "expiry": 10,
        },
    }


def cache(url: str) -> Setting:
    return {"BACKEND": "tavern.server.cache.SharedCache", "LOCATION": url, "KEY_PREFIX": "tavern"}


def _url(variable: str, example: str, *schemes: str) -> str:
    url = os.environ.get(variable, "").strip()
    try:
        parts = urlsplit(url)
        if not url or (parts.scheme in schemes and parts.port != 0):
            return url
    except ValueError:
        pass
    raise _unreadable(variable, example)


def _unreadable(variable: str, example: str) -> ImproperlyConfigured:
    # Without the value, which may hold a password.
    hint = " Percent-encode any punctuation in the password." if "password" in example else ""
    return ImproperlyConfigured(f"{variable} must look like {example}.{hint}")


def _require(variable: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise ImproperlyConfigured(
            f"{variable} needs Tavern's “hosted” extra. In Tavern's folder, run: "
            'pip install ".[hosted]"'
        )
