"""Picks a week of dailies for every game, as the worker does: python -m benchmarks.dailies

The robots then play each from the start, and it exits with 1 unless that bears out the day's grade. The
seconds are CPU time, without compiling or that check. A day that tried no seed had one left over.
"""

import argparse
import sys
import time
from datetime import date, timedelta
from itertools import count

from games.deals import grades
from games.robots import playing
from games.robots.grading import Sieve
from games.robots.levels import GRADE_OF, Level
from games.rules.game import deal, replay
from games.rules.registry import GAMES, rules_for
from games.solver import search
from games.solver.picking import THOROUGH

WEEK = [date.fromisocalendar(2027, 1, 1) + timedelta(days=number) for number in range(7)]


def winners_of(start):
    games = {level: replay(start, [entry for entry, _ in playing.autoplay(start, level)]) for level in Level}
    return [level for level, game in games.items() if game.is_won]


def pick_a_week(rules, prefix):
    """Yields each day's row, and whether it holds."""
    seeds = []

    def new_seed():
        seeds.append(f"{prefix}-{len(seeds)}")
        return seeds[-1]

    search.warm_up(rules)
    playing.warm_up(rules)
    sieve = Sieve(rules, new_seed)
    for day in WEEK:
        began, before = time.process_time(), len(seeds)
        turns = (grades.to_try(day, misses, is_late=False) for misses in count())
        found = next(filter(None, (sieve.find(grade, THOROUGH, for_a_daily=True) for grade in turns)))
        seconds = time.process_time() - began
        winners = winners_of(deal(rules, found.pick.seed))
        holds = Level.MASTER in winners and GRADE_OF[winners[0]] == found.grade == grades.wanted_on(day)
        cells = f"{day:%A}", found.grade, ", ".join(winners), found.pick.par, len(seeds) - before
        yield (rules.title, *cells, f"{seconds:.1f}", "yes" if holds else "NO"), holds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--seeds", default="measured")
    arguments = parser.parse_args()
    print("| game | day | grade | won by | par | seeds tried | CPU seconds | holds |")
    print("|---" * 8 + "|")
    all_hold = True
    for game in arguments.games:
        for row, holds in pick_a_week(rules_for(game), arguments.seeds):
            print("|", " | ".join(map(str, row)), "|", flush=True)
            all_hold &= holds
    sys.exit(not all_hold)
