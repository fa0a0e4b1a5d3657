"""Taking turns, so that one sender's flood waits in a lane of its own."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

#: A quiet sender saves up this many seconds of its rate, to spend in a burst.
BURST_SECONDS = 20
MOST_REMEMBERED = 10_000


class Crowded(Exception):
    """The sender has too much under way already."""


class Headcount:
    """How many things each sender has under way."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.counts: dict[Hashable, int] = {}

    @contextmanager
    def counting(self, sender: Hashable) -> Iterator[None]:
        if self.counts.get(sender, 0) >= self.most:
            raise Crowded
        self.counts[sender] = self.counts.get(sender, 0) + 1
        try:
            yield
        finally:
            self.counts[sender] -= 1
            if not self.counts[sender]:
                del self.counts[sender]


class Pace:
    """Spaces out each sender's requests, once its burst is spent."""

    def __init__(self, per_second: float) -> None:
        self.interval = 1 / per_second
        self.paid_until: OrderedDict[Hashable, float] = OrderedDict()

    def delay(self, sender: Hashable) -> float:
        """Book one request, and say how many seconds it must wait."""
        now = time.monotonic()
        until = max(self.paid_until.pop(sender, now), now) + self.interval
        self.paid_until[sender] = until
        if len(self.paid_until) > MOST_REMEMBERED:
            self.paid_until.popitem(last=False)
        return max(0, until - now - BURST_SECONDS)


@dataclass
class _Lane:
    turns: asyncio.Semaphore
    users: int = 0


class Lanes:
    """First come, first served, and only so many at once in each lane."""

    def __init__(self, at_once: int) -> None:
        self.at_once = at_once
        self.open: dict[Hashable, _Lane] = {}

    @asynccontextmanager
    async def turn(self, name: Hashable) -> AsyncIterator[None]:
        lane = self.open.setdefault(name, _Lane(asyncio.Semaphore(self.at_once)))
        lane.users += 1
        try:
            async with lane.turns:
                yield
        finally:
            lane.users -= 1
            if not lane.users:
                del self.open[name]
