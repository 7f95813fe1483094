"""Whole visits to a year-old site, on one process and one core: python -m benchmarks.visits"""

import argparse
import asyncio
import gc
import random
import resource
import sys
import time
from pathlib import Path

from benchmarks.visits import heavy, pages, resting, rush
from benchmarks.visits.servers import IS_PINNED, Server, furnish
from benchmarks.visits.stage import Stage, milliseconds

# Memory is measured on a young process: first, and after the stop. A deletion leaves the worker busy.
SCENARIOS = {
    "submissions": heavy.submissions,
    "export": heavy.export,
    "pages": pages.pages,
    "league": resting.league,
    "tabs": resting.crowd,
    "rush": rush.rush,
    "rooms": resting.rooms,
    "races": heavy.races,
    "stop": heavy.stop,
    "deletion": heavy.deletion,
}


async def play(stage, name, scenario):
    await stage.server.come_to_rest()
    began = time.monotonic()
    gc.collect()
    gc.disable()  # The generator's own pauses would be blamed on the server.
    await scenario(stage)
    await stage.clear()
    print(f"{name}: {time.monotonic() - began:.0f} s", file=sys.stderr)


async def run(stage, names):
    await play(stage, "at rest", resting.nobody)
    for name, scenario in SCENARIOS.items():
        if name in names:
            await play(stage, name, scenario)


def report(stage):
    place = "share one core" if IS_PINNED else "are not pinned to a core"
    print(f"\nThe site has {stage.cast['results']:,} results from {stage.cast['days']} days.", end=" ")
    print(f"Server and worker {place}. At rest, a move's median is {milliseconds(stage.at_rest)}.")
    for headings, rows in stage.tables.items():
        print(f"\n| {' | '.join(headings)} |\n" + "|---" * len(headings) + "|")
        for row in rows:
            print(f"| {' | '.join(row)} |")


def share(text):
    if not 0 < float(text) <= 1:
        raise argparse.ArgumentTypeError("it must be above 0 and at most 1")
    return float(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--site", type=Path, metavar="FOLDER", help="keep the built site here, for later runs"
    )
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    parser.add_argument("--scale", type=share, default=1.0, help="of the crowds, and of a new site's age")
    arguments, server = parser.parse_args(), Server()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    random.seed(1)
    furnish(server.settings["KABAL_DATA_DIR"], arguments.site, arguments.scale)
    with server:
        stage = Stage(server, arguments.scale)
        try:
            asyncio.run(run(stage, arguments.only))
        finally:
            report(stage)
            print("\nThe end of the server's log:", server.output()[-3000:], sep="\n", file=sys.stderr)


main()
