"""Narrow beams of the kernel, one for each order that the unseen cards could have, in one compiled loop."""

import numpy as np

from games.rules.game import Game
from games.solver.beam import Layer, keep_best
from games.solver.card_sets import count
from games.solver.compiled import WON, Array, compiled
from games.solver.kernels.pyramid import LEFT, MOST_MOVES, MOVES, TALON, PyramidKernel, expand

# The columns of an ending: the cards that stay in the pyramid, and the moves that it took to get so far.
STAYING, SPENT = range(2)


@compiled
def lowest_kept(values: Array, best: Array) -> np.float32:
    """The lowest of the `len(best)` highest values."""
    for place in range(len(best)):
        best[place] = -WON
    for value in values:
        place = len(best) - 1
        if value > best[place]:
            while place and best[place - 1] < value:
                best[place] = best[place - 1]
                place -= 1
            best[place] = value
    return np.float32(best[-1])


@compiled
def search_each(
    root: Array,
    tails: Array,
    endings: Array,
    layers: tuple[Layer, Layer],
    best: Array,
    rows: Array,
    ignored: int,
    pyramid: int,
    dealt: Array,
    redeals: int,
    pairs: Array,
    limit: int,
    weights: Array,
    talon: Array,
    moves: Array,
) -> None:
    """Each of the `tails` takes the place of the talon's last cards, and gets a row of `endings`."""
    end = 0
    for card in dealt[TALON]:
        end += card >= 0
    for world in range(len(tails)):
        for index, card in enumerate(tails[world]):
            dealt[TALON, end - tails.shape[1] + index] = card
        parents, children = layers
        for index, byte in enumerate(root):
            parents.positions[0, index] = byte
        filled, nearest = 1, (count(root.view(np.int64)[LEFT] & pyramid), 0)
        while filled and nearest[STAYING]:
            for slot in range(len(rows)):
                rows[slot] = -1
            _, filled = expand(
                parents.positions[:filled],
                0,
                children,
                0,
                rows,
                ignored,
                pyramid,
                dealt,
                redeals,
                pairs,
                limit,
                weights,
                talon,
                moves,
            )
            if filled > len(best):
                keep_best(children, filled, len(best), lowest_kept(children.values[:filled], best))
                filled = len(best)
            for state in children.positions[:filled].view(np.int64):
                ending = count(state[LEFT] & pyramid), state[MOVES]
                nearest = ending if ending < nearest else nearest
            parents, children = children, parents
        endings[world, STAYING], endings[world, SPENT] = nearest


def kernel_of(game: Game, *, to_win: bool) -> PyramidKernel:
    """Unless it is to win, it goes on with positions that are lost, to take as many cards as it can."""
    kernel = PyramidKernel(game)
    if not to_win:
        kernel.pairs[:] = 0
    return kernel


def endings_of(kernel: PyramidKernel, tails: Array, width: int) -> Array:
    """The best that a beam reaches when the stock ends with each of these rows of cards."""
    room, endings = width * MOST_MOVES, np.empty((len(tails), 2), np.int64)
    layers = Layer.with_room_for(room, kernel.size), Layer.with_room_for(room, kernel.size)
    best, rows = np.empty(width, np.float32), np.empty(2 << room.bit_length(), np.int32)
    fixed = kernel.ignored, kernel.pyramid, kernel.dealt.copy(), kernel.redeals, kernel.pairs, kernel.limit
    root = kernel.pack(kernel.game.position)
    search_each(root, tails, endings, layers, best, rows, *fixed, kernel.weights, *kernel.scratch)
    return endings
