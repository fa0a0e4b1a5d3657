"""The channel layer that several workers share. No tap waits long for it."""

import asyncio
import logging
from typing import Any

from channels_redis.core import RedisChannelLayer
from redis import RedisError

#: Not zero, so that a command's news gets out before the command ends.
SECONDS_TO_WAIT = 0.05

logger = logging.getLogger(__name__)


class SharedLayer(RedisChannelLayer):
    def __init__(self, **config: Any) -> None:
        super().__init__(**config)
        self.sending: set[asyncio.Task[None]] = set()

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """A send that Redis is slow to take carries on by itself."""
        task = asyncio.create_task(self._try_sending(group, message))
        self.sending.add(task)
        task.add_done_callback(self.sending.discard)
        await asyncio.wait([task], timeout=SECONDS_TO_WAIT)

    async def _try_sending(self, group: str, message: dict[str, Any]) -> None:
        try:
            await super().group_send(group, message)
        except RedisError as error:
            logger.error("Redis is away, so other workers will hear of a change late: %s", error)
