"""What a Spider robot holds against a position, on top of the solver's prices. All are whole numbers."""

from typing import NamedTuple

from games.rules.spider import COLUMNS
from games.solver.compiled import Array, compiled, wide
from games.solver.kernels.spider_positions import (
    BLANK,
    BREAKS,
    FACE_DOWN,
    FACE_SHIFT,
    FLOOR,
    KING,
    NUMBER,
    RANK,
    ROWS,
    RUNS,
    TOPS,
    UNDERS,
    is_break,
)
from games.solver.kernels.spider_prices import Prices

ACE = 1
# With the stock empty, any way to turn a card is better than standing still.
STANDSTILL = 5000


class Taste(NamedTuple):
    # A column's face-down cards: the first, the second, and by the square.
    first_hidden: int
    second_hidden: int
    many_hidden: int
    # The runs and face-down cards that must be moved to empty a column: more than one, two and four.
    second_piece: int
    third_piece: int
    fifth_piece: int
    many_breaks: int  # By the square.
    under_king: int  # Each break under a king.
    open_off_suit: int  # A change of suit with no break above it.
    # In favour: each card in a run that begins with a king, or ends with an ace.
    from_king: int
    to_ace: int
    ace_on_top: int
    # In favour as a card is turned: that itself, empty columns, each rank that a card could be put on, and
    # each run that can leave a break.
    turn: int
    turn_first_empty: int
    turn_further_empty: int
    turn_rank: int
    turn_ready: int
    # As a row is dealt: each column yet to be filled, and in favour each rank on top.
    unfilled: int
    deal_rank: int
    # How much later a search tries a position for each one of its kind that it has tried.
    crowding: int
    # In favour: each further card that could be turned. What follows the first counts by so many sixteenths.
    further_turn: int
    foresight: int


class Judgement(NamedTuple):
    prices: Prices
    taste: Taste


@compiled
def phase_of(state: Array) -> int:
    """0 with the stock empty, 1 with one or two rows left, and else 2."""
    return min((wide(state[ROWS]) + 1) // 2, 2)


@compiled
def column_cost(state: Array, column: int, taste: Taste) -> int:
    card, breaks = wide(state[TOPS + column]), wide(state[BREAKS + column])
    cost = taste.ace_on_top * (card >> FACE_SHIFT & RANK == ACE) + taste.many_breaks * breaks * breaks // 8
    below, pieces, length = breaks, 0, 0
    while FLOOR < card >> FACE_SHIFT < FACE_DOWN:
        face, card = card >> FACE_SHIFT, wide(state[card & NUMBER])
        length += 1
        if card >> FACE_SHIFT != face + 1:
            is_king, broken = face & RANK == KING, is_break(face, card >> FACE_SHIFT)
            cost += is_king * (taste.under_king * below - taste.from_king * (length - 1))
            cost -= (face & RANK == length) * taste.to_ace * (length - 1)
            cost += taste.open_off_suit * ((below == breaks) & (card != FLOOR) & (not broken))
            below, pieces, length = below - broken, pieces + 1, 0
    hidden = below + (card != FLOOR)
    pieces += hidden
    cost += taste.first_hidden * (hidden > 0) + taste.second_hidden * (hidden > 1)
    cost += taste.many_hidden * hidden * hidden // 4 + taste.second_piece * (pieces > 1)
    return cost + taste.third_piece * (pieces > 2) + taste.fifth_piece * (pieces > 4)


@compiled
def shows_blank(state: Array) -> bool:
    found = False
    for column in range(COLUMNS):
        found |= state[TOPS + column] >> FACE_SHIFT == BLANK
    return found


@compiled
def stopping_cost(state: Array, taste: Taste) -> int:
    """For ending a plan here: with a card just turned, or else to deal."""
    on_top = ranks = empty = ready = turned = 0
    for column in range(COLUMNS):
        rank = wide(state[TOPS + column]) >> FACE_SHIFT & RANK
        ranks += (rank > ACE) & (rank <= KING) & (on_top >> rank & 1 == 0)
        on_top, empty, turned = on_top | 1 << rank, empty + (rank == FLOOR), turned + (rank == BLANK)
    if not turned:
        return taste.unfilled * empty - taste.deal_rank * ranks if state[ROWS] else STANDSTILL
    for column in range(COLUMNS):
        wanted = (wide(state[TOPS + column]) >> FACE_SHIFT & RANK) + wide(state[RUNS + column])
        ready += on_top >> wanted & (wanted <= KING) & (state[UNDERS + column] & (FACE_DOWN | RANK) != wanted)
    room = taste.turn_first_empty * (empty > 0) + taste.turn_further_empty * max(empty - 1, 0)
    return (
        -taste.turn
        - taste.further_turn * (turned - 1)
        - room
        - taste.turn_rank * ranks
        - taste.turn_ready * ready
    )
