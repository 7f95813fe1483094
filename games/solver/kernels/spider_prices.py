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
    # A card on the next rank in another suit.
    off_suit: int
    # A break. More if it is on a face-down card, is a king, is high, or is on a lower card.
    any_break: int
    on_face_down: int
    king_break: int
    high_break: int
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
    with_stock: Weights
    without_stock: Weights
    patience: int  # How many depths without a cheaper position end a stage.


# Tuned by playing deals with the weights nudged at random, and following the nudges that did better.
ANY_WIN = Aim(
    Weights(1, 84, 69, 49, 20, -6, -5, 5, 5, 9, 13, -5, 5, 36, 30, 71, 44, 37, 44),
    Weights(5, 34, 34, 99, -2, 19, -1, 9, 17, 49, 26, -12, 13, 41, 45, 96, 0, 0, 0),
    patience=6,
)
SHORT_WIN = Aim(
    Weights(66, -13, 88, 89, 2, -16, -5, 4, 10, 42, -9, 7, 13, 21, -35, 17, 83, 22, 50),
    Weights(67, 15, 81, 83, -2, -27, -3, 0, 3, 67, 17, 5, -4, 22, 17, 25, 0, 0, 0),
    patience=4,
)
SHORT_WIN_IN_FOUR_SUITS = Aim(
    Weights(27, 32, 74, 75, 5, -4, -8, 7, 6, 38, 6, -4, 2, 16, -2, 44, 63, 12, 44),
    Weights(24, 49, 54, 82, -1, -14, -15, -1, 10, 50, 25, 24, 13, 38, 17, 70, 0, 0, 0),
    patience=4,
)
SHORT_WINS = {1: SHORT_WIN, 2: SHORT_WIN, 4: SHORT_WIN_IN_FOUR_SUITS}


class Prices(NamedTuple):
    links: Array  # By a card's face, and the face under it.
    awaited: Array  # By the face that is coming to a column, and the one on top.
    breaks: Array  # By how many a column has.
    runs: Array  # By length. A finished run takes the price of its suit with it.
    empty: Array  # By how many columns are.
    filling: Array  # Likewise, on top of that.
    move: int
    suit_left: int


def prices_for(aim: Aim, rows: int) -> Prices:
    return prices_of(aim.with_stock if rows else aim.without_stock)


@lru_cache(maxsize=16)
def prices_of(weights: Weights) -> Prices:
    face, under = np.ogrid[:FACE_DOWN, : 2 * FACE_DOWN]
    rank, under_rank = face & RANK, under & RANK
    in_suit, in_rank = under == face + 1, under & (FACE_DOWN | RANK) == rank + 1
    as_break = (
        weights.any_break
        + weights.on_face_down * (under >= FACE_DOWN)
        + weights.king_break * (rank == KING)
        + weights.high_break * (rank - 7) // 6
        + weights.on_lower * (under_rank < rank)
    )
    links = np.where(in_rank, weights.off_suit, as_break) * ~in_suit
    links[:, :1] = np.where(rank == KING, weights.king_on_floor, weights.other_on_floor)
    awaited = -np.where(in_suit, weights.awaits_suit, weights.awaits_rank * in_rank) * (face != FLOOR)
    count, first_breaks = np.arange(CARDS), (weights.first_break, weights.second_break, weights.third_break)
    breaks = sum(weight * (count > nth) for nth, weight in enumerate(first_breaks))
    runs = -weights.long_run * count * (count - 1) // (KING * (KING - 1))
    runs[KING] = -weights.suit_left
    empty = -weights.first_empty * (count > 0) - weights.further_empty * np.maximum(count - 1, 0)
    tables = (links, awaited, breaks, runs, empty, weights.filling * count - empty)
    return Prices._make([*(np.array(table, np.int16) for table in tables), weights.move, weights.suit_left])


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
