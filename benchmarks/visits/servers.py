"""The processes that are measured, on a core of their own."""

import asyncio
import contextlib
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil

from tests.support.site import Site, environment

ROOT = Path(__file__).parents[2]
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
IS_PINNED = len(CORES) > 1


def pin(cores):
    if IS_PINNED:
        os.sched_setaffinity(0, cores)


def cpu_seconds(process):
    if sys.platform == "linux":  # The process's own clock. Its counters in /proc go in steps of 10 ms.
        return time.clock_gettime(~process.pid << 3 | 2)
    return sum(process.cpu_times()[:2])


class Server(Site):
    def __init__(self):
        paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        super().__init__(PYTHONPATH=paths, DATABASE_URL="", REDIS_URL="")

    def launch(self):
        pin(CORES[:1])  # Inherited by the server, and by its worker.
        super().launch()
        pin(CORES[1:])

    def start(self):
        super().start()
        self.web = psutil.Process(self.process.pid)
        self.family = [self.web, *self.web.children()]

    def stop(self, with_signal=None):
        try:
            super().stop(with_signal)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def cpu(self):
        """Of the web process, and of its worker."""
        return cpu_seconds(self.web), sum(map(cpu_seconds, self.family[1:]))

    def memory(self):
        return sum(each.memory_info().rss for each in self.family)

    async def come_to_rest(self, patience=15, share=0.1):
        """Whether it did: a second went by with less than that share of a core."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while True:
                    before = sum(self.cpu())
                    await asyncio.sleep(1)
                    if sum(self.cpu()) - before < share:
                        return True
        print(f"The site was still busy after {patience} s.", file=sys.stderr)
        return False


class Bare(Server):
    def command(self):
        return [
            sys.executable,
            "-m",
            "daphne",
            "-v",
            0,
            "-p",
            self.port,
            "benchmarks.visits.bare:application",
        ]


def bring_up_to_date(folder, scale):
    settings = environment(KABAL_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="")
    command = [sys.executable, "-m", "benchmarks.visits.year", str(scale)]
    subprocess.run(command, env=settings, cwd=ROOT, check=True)


def furnish(folder, kept, scale):
    """Puts a year-old site in `folder`. One that is kept is built once, and then only copied."""
    if kept:
        if not (kept / "cast.json").exists():
            if kept.exists() and any(kept.iterdir()):
                sys.exit(f"{kept} is not empty, and holds no site of this benchmark's.")
            bring_up_to_date(kept.resolve(), scale)
        shutil.copytree(kept, folder)
    bring_up_to_date(folder, scale)
