"""What is measured from a request to the sockets."""

import asyncio
import contextlib
import random
from statistics import median, quantiles
from time import perf_counter

import psutil

from tests.benchmarks.devices import FloorTable, Table

WARM_UP_ROUNDS = 3
HALL_SECONDS, SECONDS_BETWEEN_ACTS = 60, 5
IDLE_SECONDS = 30
ACTIONS_AN_HOUR = 3600 // SECONDS_BETWEEN_ACTS
#: Twice a long night, so that caches filling can be told from a leak.
HOURS = 8


def p95(values):
    return quantiles(values, n=20)[-1]


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def wait_for_quiet(server):
    """A server that has just started is still making its backup."""
    while psutil.Process(server.process.pid).cpu_percent(interval=2) > 1:
        pass


async def latency(server, floor, fresh, aged, rounds):
    """The tables take turns with the floor, so that all of them meet the same noise."""
    async with contextlib.AsyncExitStack() as stack:
        bare = await stack.enter_async_context(FloorTable(floor.port))
        new, old = {}, {}
        for slug in fresh:
            new[slug] = await stack.enter_async_context(Table(server.port, fresh[slug]))
            old[slug] = await stack.enter_async_context(Table(server.port, aged[slug]))
        tables = [bare, *new.values(), *old.values()]
        for number in range(WARM_UP_ROUNDS + rounds):
            for table in tables:
                if number == WARM_UP_ROUNDS:
                    table.forget()
                await table.round()

    low, high = median(bare.to_screen), p95(bare.to_last)
    print(f"floor: median {low:.1f} ms to one socket; p95 {high:.1f} ms to the last of eight")
    for slug, table in new.items():
        screen, last, years = (
            median(table.to_screen),
            p95(table.to_last),
            median(old[slug].to_screen),
        )
        print(
            f"{slug}: screen {screen:.1f} ms ({screen / low:.2f}× floor); "
            f"last p95 {last:.1f} ms ({last / high:.2f}× floor); "
            f"aged {years:.1f} ms ({years / screen:.2f}× fresh); "
            f"largest roll {table.most_bytes} bytes"
        )


async def hall(server, all_seats):
    async def step(table):
        # Undoing in turn keeps every table acting, and mid-game.
        await (table.undo() if table.undoable > 1 else table.roll())

    async def play(table, offset):
        for number in range(HALL_SECONDS // SECONDS_BETWEEN_ACTS):
            await asyncio.sleep(start + offset + number * SECONDS_BETWEEN_ACTS - perf_counter())
            await step(table)

    chance, gap = random.Random(1), SECONDS_BETWEEN_ACTS / len(all_seats)
    alone = []
    for seats in all_seats[:4]:
        async with Table(server.port, seats) as table:
            await table.round()
            table.forget()
            for _ in range(8):
                await table.round(pause=gap)
            alone += table.to_last

    async with contextlib.AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(Table(server.port, each)) for each in all_seats]
        start = perf_counter()
        await asyncio.gather(
            *(play(each, chance.uniform(0, SECONDS_BETWEEN_ACTS)) for each in tables)
        )
        memory = megabytes(server)
    crowded = [wait for table in tables for wait in table.to_last]
    print(
        f"{len(tables)} tables: p95 {p95(crowded):.1f} ms over {len(crowded)} rolls, against "
        f"{p95(alone):.1f} ms alone ({p95(crowded) / p95(alone):.2f}×); none lost; {memory:.0f} MB"
    )


async def idle(server, seats):
    process = psutil.Process(server.process.pid)
    async with Table(server.port, seats):
        before = sum(process.cpu_times()[:2])
        await asyncio.sleep(IDLE_SECONDS)
        used = sum(process.cpu_times()[:2]) - before
    print(f"idle: {100 * used / IDLE_SECONDS:.2f}% of one core")


async def long_night(server, seats, look_at_pages):
    async with Table(server.port, seats) as table:
        for hour in range(1, HOURS + 1):
            for _ in range(ACTIONS_AN_HOUR // (2 * len(table.phones))):
                await table.round(pause=0)
            print(f"after hour {hour}: server {megabytes(server):.0f} MB; {await look_at_pages()}")
