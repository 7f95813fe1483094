"""Solving a game: ever wider beams, through redeals if there are any."""

import math
import time
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from games.rules.base import Rules
from games.rules.cards import Position
from games.rules.game import Game, deal, replay
from games.rules.notation import MAX_ENTRIES, REDEAL
from games.rules.orkenvandring import Orkenvandring
from games.rules.registry import GAMES, rules_for
from games.rules.yukon import Yukon
from games.solver.beam import WIDEST, WIDEST_BYTES, Beam, OutOfTime
from games.solver.compiled import Array
from games.solver.kernel import Kernel
from games.solver.orkenvandring import OrkenvandringKernel
from games.solver.yukon import YukonKernel

KERNELS: dict[type[Rules], type[Kernel]] = {Yukon: YukonKernel, Orkenvandring: OrkenvandringKernel}
NARROWEST, GROWTH = 24, 5
MOST_ROUNDS, LONGEST_ROUND = 100, 1000
PROOF_EFFORT = 150  # Positions of a kernel's own proof for each unit of width: about the same time.

Verdict = Literal["winnable", "unwinnable", "unknown"]


class Solution(NamedTuple):
    """Without a win, `best_effort` leads to the stuck position with the most cards placed."""

    verdict: Verdict
    moves: tuple[str, ...] = ()
    best_effort: tuple[str, ...] = ()


def kernel_for(rules: Rules) -> Kernel:
    return KERNELS[type(rules)](rules)


@cache
def warm_up() -> None:
    """Compiles every kernel, or loads it from the cache."""
    for name in GAMES:
        game = deal(rules_for(name), "warm")
        search(game, 2)
        kernel = kernel_for(game.rules)
        kernel.is_hopeless(kernel.pack(game.position), 1)


def solve(game: Game, seconds: float, *, redeals: bool = True, widest: int = WIDEST) -> Solution:
    """From the game's position, even if it was given up. Undo is no part of a solution."""
    deadline, width, kernel = time.monotonic() + seconds, NARROWEST, kernel_for(game.rules)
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
        if kernel.is_hopeless(
            kernel.pack(game.position), PROOF_EFFORT * min(GROWTH * width, affordable // 2)
        ):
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
    """One beam for each round. Unwinnable only if no beam dropped a position, and no redeal went untried."""
    if game.is_won:
        return Solution("winnable")
    rules, kernel = game.rules, kernel_for(game.rules)
    if shorter_than:
        kernel.prefer_short_lines()
    most_moves = (shorter_than or LONGEST_ROUND) - 1
    roots: dict[Position, tuple[str, ...]] = {game.position: ()}
    tried, exhaustive = set(roots), True
    best_effort: tuple[str, ...] = ()
    for used in range(game.redeals, game.redeals + MOST_ROUNDS):
        beam, lines = Beam(kernel, width, deadline), list(roots.values())
        stuck = StuckPositions(kernel, max(8, width // 16))
        for depth, layer in enumerate(
            beam.layers(np.array([kernel.pack(root) for root in roots]), most_moves)
        ):
            if rules.offers_redeals and not beam.won:
                stuck.note(layer, depth)
        if beam.won:
            root, line = beam.line_to(len(beam.history), 0)
            return proven(game, (*lines[root], *line))
        exhaustive &= beam.exhaustive
        may_redeal, roots = redeals and rules.has_redeal(used), {}
        if rules.redeal_depends_on_round:
            tried.clear()
        for position, (root, line) in stuck.best_first(beam):
            best_effort = best_effort or (*lines[root], *line)
            if not may_redeal:
                break
            # A position met in an earlier round had at least as many redeals left, and the same ones.
            if (after := rules.redeal(position, game.seed, used + 1)) not in tried:
                tried.add(after)
                roots[after] = (*lines[root], *line, REDEAL)
            if time.monotonic() > deadline:
                raise OutOfTime
        exhaustive &= stuck.complete or not may_redeal
        if not roots:
            return Solution("unwinnable" if exhaustive else "unknown", best_effort=best_effort)
    return Solution("unknown", best_effort=best_effort)


def proven(game: Game, line: tuple[str, ...]) -> Solution:
    """The rules have the last word on every line."""
    if game.seq + len(line) > MAX_ENTRIES:
        return Solution("unknown")
    if not replay(game._replace(given_up=False), line).is_won:
        raise RuntimeError("The solver's line does not win.")
    return Solution("winnable", line)


class StuckPositions:
    """Those of a round's positions without a card move that have the most cards placed."""

    def __init__(self, kernel: Kernel, most: int) -> None:
        self.kernel, self.most = kernel, most
        self.found: list[tuple[int, int, int, bytes]] = []
        self.complete = True

    def note(self, layer: Array, depth: int) -> None:
        rows, placed = self.kernel.stuck(layer)
        self.complete &= len(self.found) + len(rows) <= self.most
        for best in np.argsort(-placed, kind="stable")[: self.most]:
            if len(self.found) >= self.most and -placed[best] >= self.found[self.most - 1][0]:
                break
            self.found.append((-int(placed[best]), depth, int(rows[best]), layer[rows[best]].tobytes()))
        self.found = sorted(self.found)[: self.most] if len(rows) else self.found

    def best_first(self, beam: Beam) -> Iterator[tuple[Position, tuple[int, list[str]]]]:
        for _, depth, row, packed in self.found:
            yield self.kernel.unpack(np.frombuffer(packed, np.uint8)), beam.line_to(depth, row)


def shorten(game: Game, line: tuple[str, ...], width: int) -> tuple[str, ...]:
    """Searches anew for a shorter end, from several places along a winning line."""
    for share in (0, 0.15, 0.3, 0.45, 0.6):
        last_redeal = max((index + 1 for index, entry in enumerate(line) if entry == REDEAL), default=0)
        kept = last_redeal + int(share * (len(line) - last_redeal))
        found = search(replay(game, line[:kept]), width, redeals=False, shorter_than=len(line) - kept)
        if found.verdict == "winnable":
            line = line[:kept] + found.moves
    return line
