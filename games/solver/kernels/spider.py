"""Spider. A search of every move decides a position with little play left. Else `spider_stages` seeks a win.

Only the first proves a loss. It prunes nothing but repeated positions, among them those with the same
columns in another order once the stock is empty: only dealing tells one column from another.
"""

import math
from collections.abc import Sequence

import numpy as np

from games.rules.cards import Position
from games.rules.spider import COLUMNS
from games.solver.beam import Beam, Layer
from games.solver.compiled import WON, Array, compiled, is_new, mixed, wide
from games.solver.kernel import Kernel, Solution
from games.solver.kernels.spider_positions import (
    DEAL,
    FACE_SHIFT,
    FLOOR,
    NUMBER,
    RANK,
    ROWS,
    RUNS,
    TOPS,
    WORDS,
    copy,
    deal_row,
    is_won,
    may_deal,
    move_run,
    packed,
    written,
)
from games.solver.kernels.spider_prices import ANY_WIN, SHORT_WINS
from games.solver.kernels.spider_stages import Stages

# A run has at most 12 parts. Each fits an empty column, and at most one fits another. Five of each is worst.
MOST_MOVES = 5 * (5 * 12 + 4) + 1
# Past this width, finding any win comes before finding a tidy one.
WIDEST_TIDY = 150
SHORT_WIDENING = 8  # A width costs far less here than in the shared beam, for which efforts are set.


@compiled
def list_moves(state: Array, moves: Array) -> int:
    moves[0], total = DEAL, wide(may_deal(state))
    for source in range(COLUMNS):
        rank = wide(state[TOPS + source]) >> FACE_SHIFT & RANK
        for count in range(1, wide(state[RUNS + source]) + 1):
            for target in range(COLUMNS):
                onto = wide(state[TOPS + target]) >> FACE_SHIFT & RANK
                if onto == FLOOR or onto == rank + count:
                    moves[total], total = source | target << 4 | count << 8, total + 1
    return total


@compiled
def key_of(state: Array) -> np.uint64:
    key = np.uint64(state[ROWS] + 1)
    for column in range(COLUMNS):
        card, part = wide(state[TOPS + column]), np.uint64(column + 2 if state[ROWS] else 1)
        while card != FLOOR:
            part = part * np.uint64(0x2545F4914F6CDD1D) + np.uint64(card >> FACE_SHIFT)
            card = wide(state[card & NUMBER])
        key += mixed(part)
    return key


@compiled
def expand(
    parents: Array, start: int, children: Layer, filled: int, seen: Array, moves: Array
) -> tuple[int, int]:
    states, child_states = parents.view(np.uint16), children.positions.view(np.uint16)
    for parent in range(start, len(states)):
        if filled + MOST_MOVES > len(children.values):
            return parent, filled
        for index in range(list_moves(states[parent], moves)):
            child = child_states[filled]
            copy(states[parent], child)
            if moves[index] == DEAL:
                deal_row(child)
            else:
                move_run(child, moves[index])
            if is_new(seen, key_of(child)):
                children.values[filled] = WON if is_won(child) else 0
                children.parents[filled], children.moves[filled] = parent, moves[index]
                filled += 1
                if is_won(child):
                    return parent, filled
    return len(states), filled


class SpiderKernel(Kernel):
    most_moves = MOST_MOVES
    size = 2 * WORDS

    def pack(self, position: Position) -> Array:
        return packed(position).view(np.uint8)

    def value(self, packed: Array) -> float:
        """The search of every move needs no steering."""
        return float(WON) if is_won(packed.view(np.uint16)) else 0.0

    def legal(self, packed: Array) -> list[int]:
        moves = np.empty(MOST_MOVES, np.int64)
        return list(moves[: list_moves(packed.view(np.uint16), moves)])

    def expand(
        self, parents: Layer, start: int, children: Layer, filled: int, seen: Array
    ) -> tuple[int, int]:
        return expand(parents.positions, start, children, filled, seen, np.empty(MOST_MOVES, np.int64))

    def write(self, moves: Sequence[int]) -> tuple[str, ...]:
        return written(self.rules, moves)

    def search(
        self, width: int, deadline: float = math.inf, *, redeals: bool = True, depth: int | None = None
    ) -> Solution:
        longest = depth or self.longest_line
        solution = self._try_every_move(width, deadline, longest)
        if solution.verdict != "unknown":
            return solution
        tidy = SHORT_WINS[self.rules.number("suits")]
        aims = (tidy,) if self.short else (tidy, ANY_WIN) if width <= WIDEST_TIDY else (ANY_WIN,)
        start, width = packed(self.game.position), width * (SHORT_WIDENING if self.short else 1)
        for aim in aims:
            if line := Stages(start, aim, width, deadline).win(longest):
                return Solution("winnable", self.write(line))
        return solution

    def _try_every_move(self, width: int, deadline: float, longest: int) -> Solution:
        """Gives up at the first depth with more than `width` positions, which mostly comes soon."""
        beam = Beam(self, width, deadline)
        for _ in beam.layers(self.pack(self.game.position)[None], longest):
            if not beam.exhaustive:
                return Solution("unknown")
        if beam.won:
            return Solution("winnable", self.write(beam.line_to(len(beam.history), 0)[1]))
        return Solution("unwinnable" if beam.exhaustive else "unknown")


KERNEL = SpiderKernel
