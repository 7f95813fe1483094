"""Puts kernels in the cache from a process of its own, since one process compiles on one core."""

import os
import subprocess
import sys
from collections.abc import Sequence

from games.rules.registry import rules_for
from games.solver.search import warm_up
from games.worker.lifeline import end_with_the_input


def has_a_core_to_spare() -> bool:
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return (allowed or 1) > 1


def compile_in_another_process(games: Sequence[str]) -> None:
    """Returns when it is done. Its input closes however this process ends, so it is never left behind."""
    with subprocess.Popen([sys.executable, "-P", "-m", __name__, *games], stdin=subprocess.PIPE) as process:
        process.wait()


if __name__ == "__main__":
    end_with_the_input()
    for game in sys.argv[1:]:
        warm_up(rules_for(game))
