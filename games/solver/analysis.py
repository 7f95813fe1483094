"""Where a game was lost."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from games.rules.game import Game, steps
from games.rules.notation import standing_entries
from games.solver.kernel import Solution
from games.solver.search import solve

GLANCE = 1 / 30  # Of the time, for each position while bisecting.
WIDEST = 100_000


class Finding(NamedTuple):
    """`line` is a whole win from the deal, which leaves the player's own moves at the last chance."""

    verdict: str
    lost_at: int | None = None
    line: tuple[str, ...] = ()
    better: str = ""


def analyse(start: Game, log: Sequence[str], seconds: float) -> Finding:
    """Only moves that were never undone count, and along those a lost game stays lost.

    So it bisects for the last position with a win, and names a move only if the next is proved to have none.
    """
    deadline, standing = time.monotonic() + seconds, standing_entries(log)
    moves = tuple(log[index] for index in standing)
    games = list(steps(start, moves))
    if games[-1].is_won:
        return Finding("won")
    known: dict[int, Solution] = {}

    def look(at: int, allowed: float) -> None:
        known[at] = solve(games[at], min(allowed, deadline - time.monotonic()), widest=WIDEST)

    looked_hard = set()
    look(len(moves), seconds * GLANCE)
    while True:
        won = max((at for at in known if known[at].verdict == "winnable"), default=-1)
        if won == len(moves):
            return Finding("still_winnable", None, moves + known[won].moves, known[won].moves[0])
        doubted = min(at for at in known if at > won)
        if doubted > won + 1:
            look((won + doubted) // 2, seconds * GLANCE)
        elif known[doubted].verdict == "unwinnable":
            if won < 0:
                return Finding("unwinnable_deal")
            return Finding("lost_by_move", standing[won], moves[:won] + known[won].moves, known[won].moves[0])
        elif doubted in looked_hard:
            return Finding("unknown")
        else:
            looked_hard.add(doubted)
            look(doubted, seconds / 4)
