import argparse
import asyncio
import os
import sys
import tempfile
from pathlib import Path

import django

MEASURES = ("latency", "browser", "hall", "idle", "night", "start")
TABLES_IN_A_HALL = 50


def main(folder, options):
    os.environ |= {
        "DJANGO_SETTINGS_MODULE": "tavern.settings",
        "TAVERN_DATA": str(folder / "tavern" / "data"),
        "TAVERN_HOSTS": "testserver",
    }
    django.setup()
    from tavern.play.game import installed_games
    from tavern.server import database
    from tests.benchmarks import pages, sockets, starting, tables
    from tests.browser.server import ROOT, Server

    database.bring_up_to_date()
    wanted = options.only or MEASURES
    slugs = options.game or [game.slug for game in installed_games()]
    fresh, aged = {slug: tables.mid_game(slug)[1] for slug in slugs}, {}
    for slug in slugs if "latency" in wanted else ():
        night, aged[slug] = tables.mid_game(slug)
        tables.age(night)
    size = TABLES_IN_A_HALL if "hall" in wanted else 0
    hall = [tables.mid_game(slugs[number % len(slugs)])[1] for number in range(size)]

    server = Server(folder / "tavern")
    bare = [sys.executable, "-m", "tests.benchmarks.floor"]
    with Server(folder / "floor", bare, PYTHONPATH=str(ROOT)) as floor:
        runs = {
            "latency": lambda: sockets.latency(server, floor, fresh, aged, options.rounds),
            "browser": lambda: pages.click_to_screen(server, floor, fresh, options.rounds // 2),
            "hall": lambda: sockets.hall(server, hall),
            "idle": lambda: sockets.idle(server, fresh[slugs[0]]),
            "night": lambda: pages.long_night(server, fresh[slugs[0]]),
        }
        for name in filter(runs.get, wanted):
            with server:
                sockets.wait_for_quiet(server)
                asyncio.run(runs[name]())
            assert server.errors.read_text() == ""
    if "start" in wanted:
        starting.start_to_serving(server)


parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument("--only", choices=MEASURES, action="append")
parser.add_argument("--game", action="append", help="a game's slug; by default, all of them")
parser.add_argument("--rounds", type=int, default=30, help="of six rolls each")
sys.stdout.reconfigure(line_buffering=True)
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
    main(Path(temporary), parser.parse_args())
