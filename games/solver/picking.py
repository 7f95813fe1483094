"""Finding deals that can be won."""

from collections.abc import Iterable

from games.rules.base import Rules
from games.rules.game import deal
from games.solver.search import shorten, solve

SECONDS_A_SEED = 1


def pick(
    rules: Rules, seeds: Iterable[str], width: int, *, redeals: bool
) -> tuple[str, tuple[str, ...]] | None:
    """The first seed with a first move and a win, and that win shortened by beams of this width."""
    for seed in seeds:
        game = deal(rules, seed)
        if rules.card_moves(game.position):
            solution = solve(game, SECONDS_A_SEED, redeals=redeals, widest=max(width, 3000))
            if solution.verdict == "winnable":
                return seed, shorten(game, solution.moves, width)
    return None
