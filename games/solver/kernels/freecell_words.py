"""A FreeCell position in eleven words, and its moves. Cards and their sets are as in `card_sets`.

Only runs are ever built, so a column is some of its first cards with one run on them. Its word holds that
run as a set, whose lowest card is the top one, and above bit 52 its *footing*: 1 + the card that the run lies
on, or 0. Runs are as long as can be, so equal columns have equal words, and an empty one is 0.

What lies under a run is looked up by its footing in `dealt`, whose rows have a place for any six bits.
"""

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from games.rules.freecell import COLUMNS
from games.solver.card_sets import DECK, count, fitting, safe_cards
from games.solver.compiled import Array, compiled, mixed

# The words after the columns. PAID counts the moves made that sent no card up.
CELLS, UP, PAID, WORDS = range(COLUMNS, COLUMNS + 4)
FOOTING_SHIFT = 52
# The rows of `dealt`: the column's word once its run has left; the cards from the footing down, those that
# are higher in suit than one of them, their number and their burden; and the column that they are in.
BARED, BURIED, BLOCKING, HEIGHT, BURDEN, HOME, ROWS = range(7)
# A move is a card, and above it the word that the card goes to with all that lies on it. 0 is no move: it
# would put an ace on a column, but an ace that can move is safe.
TARGET_SHIFT = 6
# Any card to one empty column, two cards onto each other column, its top card to a cell, and four cards up.
MOST_MOVES = 52 + 3 * COLUMNS + 4


@compiled
def head_of(run: int) -> int:
    """The highest card, or 0 of none."""
    return 63 - int(leading_zeros(run | 1))


@compiled
def loose_cards(state: Array) -> int:
    """Those with nothing on them."""
    loose = int(state[CELLS])
    for column in range(COLUMNS):
        loose |= state[column] & -state[column]
    return loose


@compiled
def safe_move(state: Array) -> int:
    """A move that sends up a card of `safe_cards`, or 0.

    No other need be tried. A run moves only if its cards could one by one, so take a win of single moves.
    Without the card it is still a win, if what would be built on the card goes up instead, as it can.
    """
    safe = safe_cards(state[UP]) & loose_cards(state)
    return int(trailing_zeros(safe)) | UP << TARGET_SHIFT if safe else 0


@compiled
def list_moves(state: Array, cells: int, moves: Array) -> int:
    """All that the rules allow, but for those that only change the order of the columns or of the cells.

    No rule tells one from another, so one empty cell or column also stands for all.
    """
    room, empty, vacant = 1 + cells - count(state[CELLS]), 0, 0
    for column in range(COLUMNS):
        if not state[column]:
            empty, vacant = empty + 1, column
    movable = parkable = state[CELLS]
    for column in range(COLUMNS):
        run = state[column] & DECK
        if run:
            rank = trailing_zeros(run) >> 2
            movable |= run & (1 << 4 * min(13, rank + (room << empty))) - 1
            parkable |= run & (1 << 4 * min(13, rank + (room << empty >> 1))) - 1
            if run == state[column]:
                parkable &= ~(1 << head_of(run))
    loose, total = loose_cards(state), 0
    for target in range(UP + 1):
        if target == UP:
            cards = loose & (state[UP] << 4 | 15)
        elif target == CELLS:
            cards = loose & ~state[CELLS] if room > 1 else 0
        elif state[target]:
            cards = movable & fitting(trailing_zeros(state[target])) & ~state[target]
        else:
            cards = parkable if target == vacant else 0
        while cards:
            moves[total], total = trailing_zeros(cards) | target << TARGET_SHIFT, total + 1
            cards &= cards - 1
    return total


@compiled
def make(state: Array, move: int, dealt: Array) -> tuple[int, int]:
    """Returns the word that the cards came from, and the cards."""
    cards, target, source = 1 << (move & 63), move >> TARGET_SHIFT, CELLS
    for column in range(COLUMNS):
        source = column if state[column] & cards else source
    if source < COLUMNS:
        cards = state[source] & 2 * cards - 1
    left = state[source] ^ cards
    state[source] = left if left & DECK else dealt[BARED, left >> FOOTING_SHIFT]
    state[target] |= cards
    state[PAID] += target != UP
    return source, cards


@compiled
def key_of(state: Array) -> np.uint64:
    """A sum over the columns, whose order cannot matter. With the cells, they say which cards are up."""
    key = mixed(np.uint64(~state[CELLS]))
    for column in range(COLUMNS):
        key += mixed(np.uint64(state[column]))
    return key
