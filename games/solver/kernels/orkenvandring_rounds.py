"""Searching through redeals: the best stuck positions of one round start the next."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from games.rules.cards import Position
from games.rules.notation import REDEAL
from games.solver.beam import Beam, OutOfTime
from games.solver.compiled import Array
from games.solver.kernel import Solution

if TYPE_CHECKING:
    from games.solver.kernels.orkenvandring import OrkenvandringKernel

MOST_ROUNDS = 100


def search_rounds(
    kernel: "OrkenvandringKernel", width: int, deadline: float, redeals: bool, deepest: int
) -> Solution:
    """One beam for each round. Unwinnable only if no beam dropped a position, and no redeal went untried."""
    game, rules = kernel.game, kernel.rules
    roots: dict[Position, tuple[str, ...]] = {game.position: ()}
    tried, exhaustive = set(roots), True
    best_effort: tuple[str, ...] = ()
    for used in range(game.redeals, game.redeals + MOST_ROUNDS):
        beam, lines = Beam(kernel, width, deadline), list(roots.values())
        stuck = StuckPositions(kernel, max(8, width // 16))
        for depth, layer in enumerate(beam.layers(np.array([kernel.pack(root) for root in roots]), deepest)):
            if not beam.won:
                stuck.note(layer, depth)
        if beam.won:
            root, line = beam.line_to(len(beam.history), 0)
            return Solution("winnable", lines[root] + kernel.write(line))
        exhaustive &= beam.exhaustive
        may_redeal, roots = redeals and rules.has_redeal(used), {}
        if rules.redeal_depends_on_round:
            tried.clear()
        for position, (root, line) in stuck.best_first(beam):
            best_effort = best_effort or lines[root] + kernel.write(line)
            if not may_redeal:
                break
            # A position met in an earlier round had at least as many redeals left, and the same ones.
            if (after := rules.redeal(position, game.seed, used + 1)) not in tried:
                tried.add(after)
                roots[after] = (*lines[root], *kernel.write(line), REDEAL)
            if time.monotonic() > deadline:
                raise OutOfTime
        exhaustive &= stuck.complete or not may_redeal
        if not roots:
            return Solution("unwinnable" if exhaustive else "unknown", best_effort=best_effort)
    return Solution("unknown", best_effort=best_effort)


class StuckPositions:
    """Those of a round's positions without a card move that have the most cards placed."""

    def __init__(self, kernel: "OrkenvandringKernel", most: int) -> None:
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

    def best_first(self, beam: Beam) -> Iterator[tuple[Position, tuple[int, list[int]]]]:
        for _, depth, row, packed in self.found:
            yield self.kernel.unpack(np.frombuffer(packed, np.uint8)), beam.line_to(depth, row)
