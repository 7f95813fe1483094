"""How many deals the solver decides, and how many can be won: python -m benchmarks.solver

It prints the table of docs/solver.md, and draws its plot. No seed here was used for tuning or training.
"""

import argparse
import math
import resource
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from tqdm import tqdm

from benchmarks import fc_solve
from games.rules.game import deal
from games.rules.registry import rules_for
from games.solver.picking import QUICK, pick
from games.solver.search import solve, warm_up

SECONDS = 2
# Each with its share of the deals. More would hardly narrow what the unknowns of the slow ones leave open.
VARIANTS = {
    "Yukon": ("yukon", {}, 1),
    "Ørkenvandring, three redeals": ("orkenvandring", {}, 1),
    "no aces, no redeals, fixed suits": ("orkenvandring", {"aces": False, "redeals": 0, "suits": "fixed"}, 1),
    "no aces, no redeals, free suits": ("orkenvandring", {"aces": False, "redeals": 0}, 0.2),
    "aces, no redeals, free suits": ("orkenvandring", {"redeals": 0}, 0.2),
    "Klondike, draw 1": ("klondike", {}, 0.2),
    "Klondike, draw 3": ("klondike", {"draw": 3}, 0.2),
    "FreeCell, 4 cells": ("freecell", {}, 0.2),
    "FreeCell, 2 cells": ("freecell", {"cells": 2}, 0.2),
    "Spider, 1 suit": ("spider", {"suits": 1}, 0.2),
    "Spider, 2 suits": ("spider", {}, 0.2),
    "Spider, 4 suits": ("spider", {"suits": 4}, 0.2),
    "Pyramid, 2 redeals": ("pyramid", {}, 0.2),
}
HEADINGS = (
    *("deals", "tried", "won", "lost", "unknown", "decided", "winnable, 95% interval"),
    *("median ms", "median par", "peak MB"),
)


class Outcome(NamedTuple):
    verdict: str
    seconds: float
    peak_kb: int | None = None
    moves: int | None = None


def dealt(task):
    game, options, number = task
    return deal(rules_for(game, options), f"measured-{number}")


def in_time(verdict, seconds):
    return verdict if seconds <= SECONDS else "unknown"


def measure(task):
    start = dealt(task)
    warm_up(start.rules)
    began = time.monotonic()
    verdict = solve(start, SECONDS).verdict
    seconds = time.monotonic() - began
    return Outcome(in_time(verdict, seconds), seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def measure_fc_solve(task):
    verdict, seconds, moves = fc_solve.solve(dealt(task), SECONDS)
    return Outcome(in_time(verdict, seconds), seconds, moves=moves)


def par_of(task):
    start = dealt(task)
    warm_up(start.rules)
    picked = pick(start.rules, [start.seed], QUICK)
    return picked and picked.par


def run(function, tasks, name, processes):
    """In new processes, whose peak memory is that of these tasks alone."""
    with ProcessPoolExecutor(processes) as pool:
        return list(tqdm(pool.map(function, tasks, chunksize=5), name, len(tasks), leave=False, disable=None))


def wilson(successes, trials, z):
    middle, spread = successes + z * z / 2, z * math.sqrt(successes * (1 - successes / trials) + z * z / 4)
    return (middle + spread) / (trials + z * z)


def print_row(cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def summary(outcomes, pars):
    """The median time is over all deals, so an unknown counts as the slowest."""
    counts, tried = Counter(outcome.verdict for outcome in outcomes), len(outcomes)
    won, lost, unknown = counts["winnable"], counts["unwinnable"], counts["unknown"]
    median = statistics.median(math.inf if row.verdict == "unknown" else row.seconds for row in outcomes)
    pars, peaks = list(filter(None, pars)), [row.peak_kb for row in outcomes if row.peak_kb]
    return (
        *(tried, won, lost, unknown, f"{1 - unknown / tried:.1%}"),
        f"{wilson(won, tried, -1.96):.1%}–{wilson(won + unknown, tried, 1.96):.1%}",
        f"{1000 * median:.{2 if median < 0.01 else 0}f}" if median <= SECONDS else "",
        f"{statistics.median(pars):g}" if pars else "",
        max(peaks) // 1024 if peaks else "",
    )


def plot(results):
    from matplotlib.figure import Figure

    figure = Figure((9, 4.5), layout="constrained")
    axes = figure.subplots()
    for index, (name, rows) in enumerate(results.items()):
        times = sorted(row.seconds for row in rows if row.verdict != "unknown")
        shares = [100 * (n + 1) / len(rows) for n in range(len(times))]
        axes.plot(times, shares, "-" if index < 10 else "--", label=name)  # There are ten colours.
    axes.set(
        xscale="log", xlim=(0.0001, SECONDS), ylim=(0, 101), xlabel="seconds", ylabel="% of deals decided"
    )
    axes.grid(alpha=0.3)
    figure.legend(fontsize="small", loc="outside right upper")
    figure.savefig("docs/solver.png", dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=5000, help="most rows take a fifth of them")
    parser.add_argument("--pars", type=int, default=100, help="how many won deals of each row get a par")
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument(
        "--rows", nargs="+", metavar="TEXT", help="only rows with one of these in their name or game; no plot"
    )
    arguments, results = parser.parse_args(), {}
    chosen = {
        name: variant
        for name, variant in VARIANTS.items()
        if any(text.lower() in f"{name} {variant[0]}".lower() for text in arguments.rows or [""])
    }
    if not chosen:
        parser.error(f"no such row. The rows are: {'; '.join(VARIANTS)}")
    print_row(HEADINGS)
    print("|---" * len(HEADINGS) + "|")
    for name, (game, options, share) in chosen.items():
        tasks = [(game, options, number) for number in range(math.ceil(arguments.deals * share))]
        ours = results[name] = run(measure, tasks, name, arguments.processes)
        won = [task for task, outcome in zip(tasks, ours, strict=True) if outcome.verdict == "winnable"]
        print_row((name, *summary(ours, run(par_of, won[: arguments.pars], "par", arguments.processes))))
        if game == "freecell" and fc_solve.LIBRARY:
            peer = f"{name}, by fc-solve"
            theirs = results[peer] = run(measure_fc_solve, tasks, peer, arguments.processes)
            print_row((peer, *summary(theirs, [outcome.moves for outcome in theirs])))
    if not arguments.rows:
        plot(results)


if __name__ == "__main__":
    main()
