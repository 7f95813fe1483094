"""How many random deals each robot wins: python -m benchmarks.robots

It prints the table of docs/solver.md. No seed here was used for tuning, unless --seeds names others.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from benchmarks.solver import wilson
from games.robots.levels import Level
from games.robots.playing import autoplay, warm_up
from games.rules.game import deal
from games.rules.registry import rules_for

# Each with its number of deals.
VARIANTS = {
    "Yukon": ("yukon", {}, 300),
    "Ørkenvandring": ("orkenvandring", {}, 300),
    "Klondike, draw 1": ("klondike", {}, 300),
    "Klondike, draw 3": ("klondike", {"draw": 3}, 300),
    "FreeCell": ("freecell", {}, 1000),
    "Spider, 2 suits": ("spider", {}, 100),
    "Pyramid": ("pyramid", {}, 300),
}


def measure(task):
    """Whether the robot won, and the seconds of CPU for the game and for its slowest move."""
    name, options, level, seed = task
    game = deal(rules_for(name, options), seed)
    warm_up(game.rules)
    began = last = time.process_time()
    slowest = 0
    for _, reached in autoplay(game, level):
        game, now = reached, time.process_time()
        slowest, last = max(slowest, now - last), now
    return game.is_won, time.process_time() - began, slowest


def share(rows):
    won, tried = sum(row[0] for row in rows), len(rows)
    return f"{won / tried:.1%} ({wilson(won, tried, -1.96):.0%}–{wilson(won, tried, 1.96):.0%})"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the rows whose names hold this")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--seeds", default="measured")
    parser.add_argument("--processes", type=int, default=2)
    arguments = parser.parse_args()
    print("| game | deals | novice | club | master | master's seconds a game | its slowest move |")
    print("|---" * 7 + "|")
    for row, (name, options, deals) in VARIANTS.items():
        if arguments.only.lower() not in row.lower():
            continue
        seeds = [f"{arguments.seeds}-{number}" for number in range(arguments.deals or deals)]
        with ProcessPoolExecutor(arguments.processes) as pool:
            tasks = [(name, options, level, seed) for level in Level for seed in seeds]
            results = list(tqdm(pool.map(measure, tasks), row, len(tasks), leave=False, disable=None))
        levels = [results[start : start + len(seeds)] for start in range(0, len(tasks), len(seeds))]
        seconds = sum(game[1] for game in levels[-1]) / len(seeds), max(game[2] for game in levels[-1])
        cells = (row, len(seeds), *map(share, levels), *(f"{value:.2f}" for value in seconds))
        print("|", " | ".join(map(str, cells)), "|", flush=True)
