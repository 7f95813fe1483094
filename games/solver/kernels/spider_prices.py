"""What is held against a Spider position. Prices are whole numbers, so every machine ranks alike."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.rules.spider import COLUMNS
from games.solver.compiled import Array, compiled, wide
from games.solver.kernels.spider_positions import (
    BREAKS,
    CARDS,
    FACE_DOWN,
    FACE_SHIFT,
    FLOOR,
    KING,
    MADE,
    NUMBER,
    ON_TABLE,
    RANK,
    TOPS,
    coming,
)


class Weights(NamedTuple):
    move: int
    suit_left: int
    # A card on the next rank in another suit, and more for the highest such card.
    off_suit: int
    high_off_suit: int
    # A break. More if it is on a face-down card, is a king, is high, is on a high card, or on a lower one.
    any_break: int
    on_face_down: int
    king_break: int
    high_break: int
    on_high: int
    on_lower: int
    # The lowest card of a column.
    king_on_floor: int
    other_on_floor: int
    # More for the first three breaks of a column, since one with few is soon emptied.
    first_break: int
    second_break: int
    third_break: int
    # In favour: empty columns, the longest run (shorter ones by the square), and a top card that the
    # coming one will follow.
    first_empty: int
    further_empty: int
    long_run: int
    awaits_suit: int
    awaits_rank: int
    # An empty column, when it has to be filled for the next row.
    filling: int


class Aim(NamedTuple):
    """Weights for a full stock and for an empty one. Those between are mixed from the two."""

    first: Weights
    last: Weights
    patience: int  # How many depths without a cheaper position end a stage.


ANY_WIN = Aim(
    Weights(2, 60, 40, 0, 90, 10, 20, 0, 0, 0, 0, 30, 30, 15, 5, 40, 30, 40, 50, 25, 40),
    Weights(2, 60, 40, 0, 90, 10, 20, 0, 0, 0, 0, 30, 30, 15, 5, 40, 30, 40, 50, 25, 40),
    6,
)
SHORT_WIN = Aim(
    Weights(50, 40, 60, 0, 90, 10, 20, 0, 0, 0, 0, 60, 15, 8, 3, 10, 5, 20, 70, 20, 60),
    Weights(50, 40, 60, 0, 90, 10, 20, 0, 0, 0, 0, 60, 15, 8, 3, 10, 5, 20, 70, 20, 60),
    3,
)
SHORT_WINS = dict.fromkeys((1, 2, 4), SHORT_WIN)
DEALT_ROWS = 5


class Prices(NamedTuple):
    links: Array  # By a card's face, and the face under it.
    awaited: Array  # By the face that is coming to a column, and the one on top.
    breaks: Array  # By how many a column has.
    runs: Array  # By length. A finished run takes the price of its suit with it.
    empty: Array  # By how many columns are.
    filling: Array  # Likewise, on top of that.
    move: int
    suit_left: int


@lru_cache(maxsize=64)
def prices_for(aim: Aim, rows: int) -> Prices:
    early = min(rows, DEALT_ROWS)
    mix = (first * early + last * (DEALT_ROWS - early) for first, last in zip(aim.first, aim.last, strict=True))
    weights = Weights(*(weight // DEALT_ROWS for weight in mix))
    face, under = np.ogrid[:FACE_DOWN, : 2 * FACE_DOWN]
    rank, under_rank = face & RANK, under & RANK
    in_suit, in_rank = under == face + 1, under & (FACE_DOWN | RANK) == rank + 1
    as_break = (
        weights.any_break
        + weights.on_face_down * (under >= FACE_DOWN)
        + weights.king_break * (rank == KING)
        + (weights.high_break * (rank - 7) + weights.on_high * (under_rank - 7)) // 6
        + weights.on_lower * (under_rank < rank)
    )
    links = np.where(in_rank, weights.off_suit + weights.high_off_suit * (rank - 7) // 6, as_break) * ~in_suit
    links[:, :1] = np.where(rank == KING, weights.king_on_floor, weights.other_on_floor)
    awaited = -np.where(in_suit, weights.awaits_suit, weights.awaits_rank * in_rank) * (face != FLOOR)
    count, first_breaks = np.arange(CARDS), (weights.first_break, weights.second_break, weights.third_break)
    breaks = sum(weight * (count > nth) for nth, weight in enumerate(first_breaks))
    runs = -weights.long_run * count * (count - 1) // (KING * (KING - 1))
    runs[KING] = -weights.suit_left
    empty = -weights.first_empty * (count > 0) - weights.further_empty * np.maximum(count - 1, 0)
    tables = (links, awaited, breaks, runs, empty, weights.filling * count - empty)
    return Prices(*(np.array(table, np.int16) for table in tables), weights.move, weights.suit_left)


@compiled
def cost_of(state: Array, prices: Prices) -> int:
    """Leaves out a constant for the cards in the stock."""
    cost = prices.move * wide(state[MADE]) + prices.suit_left * (wide(state[ON_TABLE]) // KING)
    empty = 0
    for column in range(COLUMNS):
        card, length = wide(state[TOPS + column]), 0
        empty += card == FLOOR
        cost += prices.breaks[state[BREAKS + column]]
        cost += prices.awaited[coming(state, column) >> FACE_SHIFT, card >> FACE_SHIFT]
        while card != FLOOR:
            face, card = card >> FACE_SHIFT & ~FACE_DOWN, wide(state[card & NUMBER])
            cost += prices.links[face, card >> FACE_SHIFT]
            length += 1
            if card >> FACE_SHIFT != face + 1:
                cost, length = cost + prices.runs[length], 0
    return cost + wide(prices.empty[empty])
