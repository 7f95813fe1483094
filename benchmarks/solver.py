"""How many deals the solver decides, and how many can be won: python -m benchmarks.solver

It prints the table of docs/solver.md, and draws its plot. No seed here was used for tuning or training.
"""

import argparse
import math
import resource
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from games.rules.game import deal
from games.rules.registry import rules_for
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
}


def measure(task):
    game, options, number = task
    start = deal(rules_for(game, options), f"measured-{number}")
    warm_up(start.rules)
    began = time.monotonic()
    verdict = solve(start, SECONDS).verdict
    seconds = time.monotonic() - began
    return (
        verdict if seconds <= SECONDS else "unknown",
        seconds,
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss,
    )


def wilson(successes, trials, z):
    middle, spread = successes + z * z / 2, z * math.sqrt(successes * (1 - successes / trials) + z * z / 4)
    return (middle + spread) / (trials + z * z)


def plot(results):
    from matplotlib.figure import Figure

    figure = Figure((7.5, 4), layout="constrained")
    axes = figure.subplots()
    for name, rows in results.items():
        times = sorted(seconds for verdict, seconds, _ in rows if verdict != "unknown")
        axes.plot(times, [100 * (n + 1) / len(rows) for n in range(len(times))], label=name)
    axes.set(
        xscale="log", xlim=(0.001, SECONDS), ylim=(0, 101), xlabel="seconds", ylabel="% of deals decided"
    )
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small", loc="lower right")
    figure.savefig("docs/solver.png", dpi=110)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--processes", type=int, default=2)
    arguments, results = parser.parse_args(), {}
    print(
        "| deals | tried | won | lost | unknown | decided | winnable, 95% interval | peak MB |\n"
        + "|---" * 8
        + "|"
    )
    for name, (game, options, share) in VARIANTS.items():
        tasks = [(game, options, number) for number in range(math.ceil(arguments.deals * share))]
        with ProcessPoolExecutor(arguments.processes) as pool:
            rows = results[name] = list(
                tqdm(pool.map(measure, tasks, chunksize=5), name, len(tasks), leave=False, disable=None)
            )
        counts, tried = Counter(verdict for verdict, _, _ in rows), len(rows)
        won, lost, unknown = counts["winnable"], counts["unwinnable"], counts["unknown"]
        interval = f"{wilson(won, tried, -1.96):.1%}–{wilson(won + unknown, tried, 1.96):.1%}"
        cells = (
            name,
            tried,
            won,
            lost,
            unknown,
            f"{1 - unknown / tried:.1%}",
            interval,
            max(row[2] for row in rows) // 1024,
        )
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    plot(results)
