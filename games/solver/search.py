"""Solving a game: ever wider beams of its kernel."""

import math
import time
from functools import cache
from importlib import import_module

from games.rules.base import Rules
from games.rules.game import Game, deal, replay
from games.rules.notation import MAX_ENTRIES, REDEAL
from games.rules.registry import rules_for
from games.solver.beam import WIDEST, WIDEST_BYTES, OutOfTime
from games.solver.kernel import Kernel, Solution

NARROWEST, GROWTH = 24, 5
PROOF_EFFORT = 150  # Positions of a kernel's own proof for each unit of width: about the same time.


def kernel_class(name: str) -> type[Kernel]:
    kernel: type[Kernel] = import_module(f"games.solver.kernels.{name}").KERNEL
    return kernel


def kernel_for(game: Game, *, short: bool = False) -> Kernel:
    return kernel_class(game.rules.name)(game, short=short)


def warm_up(rules: Rules) -> None:
    """Compiles a game's kernel, or loads it from the cache, so that no search spends its time on that."""
    _warm_up(rules.name)


@cache
def _warm_up(name: str) -> None:
    kernel = kernel_for(deal(rules_for(name), "warm"))
    kernel.search(2)
    kernel.quick_win()
    kernel.is_hopeless(1)


def solve(game: Game, seconds: float, *, redeals: bool = True, widest: int = WIDEST) -> Solution:
    """From the game's position, even if it was given up. Undo is no part of a solution."""
    deadline, width, kernel = time.monotonic() + seconds, NARROWEST, kernel_for(game)
    if not game.is_won and (line := kernel.quick_win()):
        return _checked(game, line)
    solution, widest = Solution("unknown"), min(widest, WIDEST_BYTES // kernel.size)
    while True:
        began = time.monotonic()
        try:
            solution = search(game, width, deadline, redeals=redeals)
        except OutOfTime:
            return solution
        now = time.monotonic()
        if solution.verdict != "unknown" or width >= widest:
            return solution
        affordable = int(min(1e9, width * (deadline - now) / max(now - began, 1e-4)))
        if kernel.is_hopeless(PROOF_EFFORT * min(GROWTH * width, affordable // 2), deadline):
            return Solution("unwinnable")
        # The last beam is as wide as there is time for, since one that is cut short is wasted.
        width = min(
            widest, GROWTH * width if affordable > 3 * GROWTH * width else max(width + 1, affordable * 4 // 5)
        )


def search(
    game: Game,
    width: int,
    deadline: float = math.inf,
    *,
    redeals: bool = True,
    shorter_than: int | None = None,
) -> Solution:
    """At one width. With no deadline, the result is the same on every machine."""
    if game.is_won:
        return Solution("winnable")
    kernel = kernel_for(game, short=shorter_than is not None)
    solution = kernel.search(width, deadline, redeals=redeals, depth=shorter_than)
    return _checked(game, solution.moves) if solution.verdict == "winnable" else solution


def _checked(game: Game, line: tuple[str, ...]) -> Solution:
    """The rules have the last word on every line."""
    if game.seq + len(line) > MAX_ENTRIES:
        return Solution("unknown")
    if not _wins(game, line):
        raise RuntimeError("The solver's line does not win.")
    return Solution("winnable", line)


def _wins(game: Game, line: tuple[str, ...]) -> bool:
    """Raises IllegalMove as `replay` would. That also keeps the score and undo, which takes far longer."""
    rules, position, redeals = game.rules, game.position, game.redeals
    for entry in line:
        if rules.placed(position) == rules.goal:
            return False
        position = rules.after(position, entry, redeals, game.seed)
        redeals += entry == REDEAL
    return rules.placed(position) == rules.goal


def shorten(game: Game, line: tuple[str, ...], width: int) -> tuple[str, ...]:
    """Searches anew for a shorter end, from several places after the last play that undo cannot cross."""
    fixed = max((index + 1 for index, entry in enumerate(line) if not game.rules.can_undo(entry)), default=0)
    for share in (0, 0.15, 0.3, 0.45, 0.6):
        kept = fixed + int(share * (len(line) - fixed))
        found = search(replay(game, line[:kept]), width, redeals=False, shorter_than=len(line) - kept)
        if found.verdict == "winnable" and kept + len(found.moves) < len(line):
            line = line[:kept] + found.moves
    return line
