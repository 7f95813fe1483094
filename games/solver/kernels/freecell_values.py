"""How near a FreeCell position is to a win. All sums are of integers, so every machine gets the same."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from games.rules.freecell import COLUMNS
from games.solver.card_sets import DECK, count, fitting_any, taking_any
from games.solver.compiled import WON, Array, compiled
from games.solver.kernels.freecell_words import (
    BLOCKING,
    BURDEN,
    BURIED,
    CELLS,
    FOOTING_SHIFT,
    HEIGHT,
    HOME,
    PAID,
    UP,
    head_of,
)

# What is held against a position: for any win, and for a short one.
WEIGHTS, SHORT_LINE_WEIGHTS = np.array(
    [
        (22, 27),  # CARD: a card that is not up.
        (52, 153),  # MOVE: a move made that sent no card up.
        (53, 33),  # RUN: a run that lies on a card,
        (4, 18),  # OVER_SUIT: with a card over a lower one of its suit,
        (30, 49),  # OVER_LOWER: with its head over any lower card,
        (3, 0),  # LENGTH: and then each of its cards,
        (4, 0),  # LOWER: and each such lower card,
        (16, 6),  # OVER_PARENT: and each card under it that takes it,
        (2, 4),  # RANK: and each rank of its head.
        (78, 79),  # COLUMN: a column in use.
        (8, 5),  # BASE: each rank by which a run that fills a column falls short of a king.
        (12, 17),  # DEPTH: a card over one that a foundation wants next.
        (4, 9),  # LEAST_DEPTH: a card over the nearest of those.
        (66, 58),  # CELL: a card in a cell,
        (6, 4),  # CELL_RANK: and each of its ranks.
        (-25, -17),  # FIT: a run, or a card in a cell, that fits on a column.
        (6, 0),  # LEAD: each rank by which a foundation leads the lowest.
        (157, 102),  # ROOM: no empty cell or column,
        (43, 7),  # just one,
        (19, 0),  # or just two.
    ]
).T.copy()
CARD, MOVE, RUN, OVER_SUIT, OVER_LOWER, LENGTH, LOWER, OVER_PARENT, RANK = range(9)
COLUMN, BASE, DEPTH, LEAST_DEPTH, CELL, CELL_RANK, FIT, LEAD, ROOM = range(9, 18)


@compiled
def burden_of(word: int, dealt: Array, weights: Array) -> int:
    """Of a column that is not empty."""
    run, footing = word & DECK, word >> FOOTING_SHIFT
    head, buried = head_of(run), dealt[BURIED, footing]
    lower = count(buried & (1 << (head & ~3)) - 1)
    burden = dealt[BURDEN, footing] + weights[RUN] + weights[RANK] * (head >> 2)
    burden += weights[OVER_SUIT] * (run & dealt[BLOCKING, footing] != 0)
    burden += (weights[OVER_LOWER] + weights[LENGTH] * count(run)) * (lower != 0) + weights[LOWER] * lower
    burden += weights[OVER_PARENT] * count(buried & taking_any(1 << head))
    return int(burden if footing else weights[COLUMN] + weights[BASE] * (12 - (head >> 2)))


@compiled
def value_of(state: Array, cells: int, dealt: Array, weights: Array) -> np.float32:
    up, held = state[UP], state[CELLS]
    if up == DECK:
        return WON
    against = weights[CARD] * (52 - count(up)) + weights[MOVE] * state[PAID] + weights[CELL] * count(held)
    room, tops, heads = cells - count(held), 0, held
    for column in range(COLUMNS):
        word = state[column]
        if word:
            against += burden_of(word, dealt, weights)
            tops, heads = tops | word & -word, heads | 1 << head_of(word & DECK)
        else:
            room += 1
    against += weights[FIT] * count(heads & fitting_any(tops)) + (weights[ROOM + room] if room < 3 else 0)
    while held:
        against += weights[CELL_RANK] * (trailing_zeros(held) >> 2)
        held &= held - 1
    wanted, least = (up << 4 | 15) & DECK & ~up, 52
    against += weights[LEAD] * (count(up) - 4 * (trailing_zeros(wanted) >> 2))
    while wanted:
        card = trailing_zeros(wanted)
        wanted &= wanted - 1
        word = state[dealt[HOME, card + 1]]
        depth = count(word & DECK) + dealt[HEIGHT, word >> FOOTING_SHIFT] - dealt[HEIGHT, card + 1]
        depth *= dealt[BURIED, word >> FOOTING_SHIFT] >> card & 1
        against, least = against + weights[DEPTH] * depth, min(least, depth)
    return np.float32(-against - weights[LEAST_DEPTH] * least)
