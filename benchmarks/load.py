"""Kabal against a bare application and a textbook consumer, over real sockets: python -m benchmarks.load"""

import argparse
import asyncio
import resource
import sys
import time
from pathlib import Path

from benchmarks.crowd import Crowd, Game
from tests.support.services import Postgres, Redis
from tests.support.site import FIND_DEALS, Site

ROOT = Path(__file__).parents[1]
SCENARIOS = {
    "memory": "KiB for each idle watcher",
    "moves": "moves a CPU-second",
    "frames": "frames a CPU-second",
    "latency": "p50, p99 ms at 100 moves/s",
}


class Baseline(Site):
    def __init__(self, name, **settings):
        super().__init__(**settings)
        self.name = name

    def command(self):
        return [sys.executable, "-m", "daphne", "-v", 0, "-p", self.port, f"benchmarks.baselines:{self.name}"]


async def measure(site, server, scenarios, seconds):
    crowd, found = Crowd(site, server, seconds), {}
    for scenario in scenarios:
        began = time.monotonic()
        found[scenario] = await getattr(crowd, scenario)()
        crowd.leave()
        await asyncio.sleep(1)
        while crowd.process.cpu_percent(1) > 20:
            pass
        print(
            " ",
            getattr(server, "name", "kabal"),
            scenario,
            found[scenario],
            f"({time.monotonic() - began:.0f} s)",
            file=sys.stderr,
            flush=True,
        )
    return found


async def across(site, other, seconds):
    crowd = Crowd(site, site, seconds)
    delays = await crowd.latency(watched_on=other)
    crowd.leave()
    return delays


def compare(settings, scenarios, seconds):
    with Site(**settings) as site:
        site.python(FIND_DEALS)  # So that no scenario pays for them.
        with site.socket(f"/attempts/{Game(site, 40).id}") as socket:
            shared = site.settings | {"FRAME_BYTES": len(socket.connection.recv()), "PYTHONPATH": ROOT}
        results = {"Kabal": asyncio.run(measure(site, site, [*scenarios, "late_move"], seconds))}
        if "REDIS_URL" in settings and "latency" in scenarios:
            with Site("--no-worker", **site.settings) as other:
                p50, p99 = asyncio.run(across(site, other, seconds))
            print(f"To a watcher on another process: p50 {p50:.1f} ms, p99 {p99:.1f} ms.")
        for name in ("bare", "textbook"):
            with Baseline(name, **shared) as server:
                # The textbook's layer scans every channel at each message, and takes minutes over 5,000.
                wanted = [each for each in scenarios if (name, each) != ("textbook", "memory")]
                results[name] = asyncio.run(measure(site, server, wanted, seconds))
    return results


def report(title, results, scenarios):
    def shown(value):
        return (
            ", ".join(f"{each:.1f}" for each in value)
            if isinstance(value, tuple)
            else f"{value:,.{value < 100:d}f}"
        )

    print(f"\n| {title} | Kabal | bare | textbook | to bare | to textbook |\n" + "|---" * 6 + "|")
    for scenario in scenarios:
        ours, *others = (results[name].get(scenario) for name in ("Kabal", "bare", "textbook"))
        ratios = [f"{ours / other:.2f}×" if isinstance(other, float) else "" for other in others]
        print(
            "|",
            " | ".join(
                [SCENARIOS[scenario], *(shown(each) if each else "" for each in (ours, *others)), *ratios]
            ),
            "|",
        )
    print(
        f"\nA move at entry 5,000 takes {results['Kabal']['late_move']:.2f}× the time of one at entry 50.",
        flush=True,
    )


def plot(by_database):
    from matplotlib.figure import Figure

    figure = Figure((8, 3), layout="constrained")
    for axes, scenario in zip(figure.subplots(1, 2), ("moves", "frames"), strict=True):
        for offset, name in enumerate(("Kabal", "bare", "textbook")):
            heights = [results[name][scenario] for results in by_database.values()]
            axes.bar([n + 0.27 * (offset - 1) for n in range(len(heights))], heights, 0.25, label=name)
        axes.set(title=SCENARIOS[scenario], xticks=range(len(by_database)), xticklabels=list(by_database))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center")
    figure.savefig(ROOT / "docs/load.png", dpi=110)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=6, help="for each scenario")
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    arguments, by_database = parser.parse_args(), {}
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with Postgres() as postgres, Redis() as redis:
        large = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        for title, settings in {"SQLite": {}, "PostgreSQL and Redis": large}.items():
            by_database[title] = compare(settings, arguments.only, arguments.seconds)
            report(title, by_database[title], arguments.only)
    if arguments.only == list(SCENARIOS):
        plot(by_database)
