"""One round of Ørkenvandring, in which nothing is hidden, searched by the kernel's beam."""

import math

import numpy as np

from games.robots.mind import Line
from games.rules.game import Game
from games.rules.orkenvandring import WIDTH
from games.solver.beam import Beam
from games.solver.compiled import Array
from games.solver.kernels.orkenvandring import ANY_SUIT, KEY_BYTES, TWO, OrkenvandringKernel

# A beam narrows once it has kept as much as so many full layers, which bounds its work.
FULL_LAYERS = 80
# A win takes about two. Far longer lines only shuttle twos between the rows.
MOST_MOVES_A_CARD = 4


class Round:
    """Its endings are a win alone, or else the stuck positions that it met, nearest first. There may be none.

    `runs` has a row for each ending: the cards placed in each row of the table.
    """

    def __init__(self, game: Game, width: int) -> None:
        self._kernel = kernel = OrkenvandringKernel(game)
        self._beam = beam = Beam(kernel, width, math.inf)
        self._places: list[tuple[int, int]] = []
        endings, kept, deepest = [], 0, MOST_MOVES_A_CARD * game.rules.goal
        for depth, layer in enumerate(beam.layers(kernel.pack(game.position)[None], deepest)):
            rows, _ = kernel.stuck(layer)
            self._places += [(depth, row) for row in rows.tolist()]
            endings.append(layer[rows])
            kept += len(layer)
            if kept > FULL_LAYERS * width:
                beam.width = 1 + width // 16
        if beam.won:
            self._places, endings = self._places[-1:], endings[-1:]
        self.is_won, self.is_exhaustive, self.layers_of_work = beam.won, beam.exhaustive, kept / width
        self.runs = self._runs_in(np.concatenate(endings))

    def line_to(self, ending: int) -> Line:
        return self._kernel.write(self._beam.line_to(*self._places[ending])[1])

    def _runs_in(self, positions: Array) -> Array:
        suits = self._kernel.suits
        cells = positions[:, KEY_BYTES : KEY_BYTES + self._kernel.cells].reshape(-1, len(suits), WIDTH)
        twos = 16 * np.where(suits == ANY_SUIT, cells[..., 0] >> 4, suits) + TWO
        in_place = cells == twos.astype(np.uint8)[..., None] + np.arange(WIDTH, dtype=np.uint8)
        # No run reaches the last column, so each row has a first cell that is out of place.
        runs: Array = in_place.argmin(axis=2)
        return runs
