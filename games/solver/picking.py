"""Finding deals that can be won."""

from collections.abc import Iterable
from typing import NamedTuple

from games.rules.base import Rules
from games.rules.game import deal, legal_moves, replay
from games.rules.notation import REDEAL
from games.solver.search import shorten, solve

SECONDS_A_SEED = 1
# Efforts: the widths of the beams that shorten a line.
QUICK, THOROUGH = 400, 3000


class Pick(NamedTuple):
    seed: str
    line: tuple[str, ...]
    par: int


def pick(rules: Rules, seeds: Iterable[str], effort: int) -> Pick | None:
    """The first seed with a first move and a win. With default options, it takes no redeal that is ranked."""
    for seed in seeds:
        game = deal(rules, seed)
        if set(legal_moves(game)) - {REDEAL}:
            redeals = not rules.has_default_options
            solution = solve(game, SECONDS_A_SEED, redeals=redeals, widest=max(effort, THOROUGH))
            if solution.verdict == "winnable":
                line = shorten(game, solution.moves, effort)
                return Pick(seed, line, replay(game, line).moves)
    return None
