"""The cache that several workers share. Nothing in it is worth stopping a game for."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

SECONDS_TO_ANSWER = 1
SECONDS_BEFORE_RETRYING = 10

logger = logging.getLogger(__name__)


class Fallback:
    """Redis, or this worker's own memory while Redis is away."""

    def __init__(self, url: str, prefix: str, most_entries: int) -> None:
        patience = dict.fromkeys(["socket_timeout", "socket_connect_timeout"], SECONDS_TO_ANSWER)
        self.shared = RedisCache(url, {"KEY_PREFIX": prefix, "OPTIONS": patience})
        self.own = LocMemCache(url, {"OPTIONS": {"MAX_ENTRIES": most_entries}})
        self.retry_at = 0.0

    def call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.retry_at:
            try:
                answer = getattr(self.shared, method)(*args, **kwargs)
            except RedisError as error:
                if not self.retry_at:
                    logger.error("Redis is away, so this worker is managing alone: %s", error)
                self.retry_at = time.monotonic() + SECONDS_BEFORE_RETRYING
            else:
                self.retry_at = 0
                return answer
        return getattr(self.own, method)(*args, **kwargs)


# Under ASGI, Django makes a backend for each request. They must share one pool of connections.
fallback_for = cache(Fallback)


def _passed_on(method: str) -> Callable[..., Any]:
    def call(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        return self.fallback.call(method, *args, **kwargs)

    return call


class SharedCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.fallback = fallback_for(url, self.key_prefix, params["OPTIONS"]["MAX_ENTRIES"])

    add = _passed_on("add")
    clear = _passed_on("clear")
    delete = _passed_on("delete")
    get = _passed_on("get")
    get_many = _passed_on("get_many")
    incr = _passed_on("incr")
    set = _passed_on("set")
    set_many = _passed_on("set_many")
    touch = _passed_on("touch")
