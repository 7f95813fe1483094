"""A round of 500 and 100 seekers, on SQLite in one process: python -m benchmarks.contests"""

import argparse
import asyncio
import gc
import resource
from functools import partial

from benchmarks.contests import rounds, seeks
from benchmarks.contests.people import StockedServer
from games.rules.registry import GAMES

SCENARIOS = {
    "round": (rounds.on_phones, 500),
    "programs": (rounds.by_programs, 500),
    "seeks": (seeks.at_once, 100),
    "seeking-programs": (partial(seeks.at_once, pages=False), 100),
    "no-reserve": (seeks.without_reserve, 100),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    parser.add_argument("--game", choices=GAMES, default="klondike")
    parser.add_argument("--seconds", type=float, default=11, help="of play, in practice and in the round")
    parser.add_argument("--scale", type=float, default=1, help="shrinks the crowds, for a quick trial")
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()  # A collection here would be charged to the server.
    for name in arguments.only:
        scenario, players = SCENARIOS[name]
        print(f"\n## {name}\n", flush=True)
        with StockedServer() as server:
            asyncio.run(server.come_to_rest())
            asyncio.run(scenario(server, round(players * arguments.scale), arguments.game, arguments.seconds))
            print("CPU seconds: the server {:.1f}, its worker {:.1f}.".format(*server.cpu()), flush=True)
