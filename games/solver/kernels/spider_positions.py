"""Spider, packed in 16-bit words. Each card names the one under it, so a run of any length moves at once.

A *face* is 16 * suit + rank, with the ace as 1, plus FACE_DOWN if it is. So a card follows another in suit
just when that one's face is one higher. A *card* is its face and, in the low 7 bits, its own number below 104.
A *break* is a card that lies on a face-down one, or on one of the wrong rank. Only dealing makes breaks.
"""

import numpy as np

from games.rules.cards import RANKS, SUITS, Card, Position, is_face_down
from games.rules.spider import COLUMNS, STOCK
from games.solver.compiled import Array, compiled, mixed, wide

CARDS, KING = 104, 13
FACE_SHIFT, NUMBER, RANK, FACE_DOWN = 7, 127, 15, 64
FLOOR = 0  # What the lowest card of a column lies on.
# The first 104 words are, by number, the card under each card. One in the stock holds itself instead.
# Then for each column: its top card, its breaks, and a sum of its faces' hashes.
TOPS, BREAKS, SUMS = CARDS, CARDS + COLUMNS, CARDS + 2 * COLUMNS
# Then the rows in the stock, the cards in the columns, and the moves made.
ROWS, ON_TABLE, MADE, WORDS = range(CARDS + 3 * COLUMNS, CARDS + 3 * COLUMNS + 4)
# Any other move is its source, target and number of cards, in 4, 4 and 8 bits.
DEAL = 0


def face_of(card: Card) -> int:
    return 16 * SUITS.index(card[-1]) + RANKS.index(card[-2]) + 1


def packed(position: Position) -> Array:
    stock, on_table = position[STOCK], sum(map(len, position[:COLUMNS]))
    if len(stock) + on_table > CARDS or len(stock) % COLUMNS:
        raise ValueError("No game of Spider has this position.")
    state = np.zeros(WORDS, np.uint16)
    state[ROWS], number = len(stock) // COLUMNS, len(stock)
    state[:number] = [face_of(card) << FACE_SHIFT | at for at, card in enumerate(stock)]
    for column, cards in enumerate(position[:COLUMNS]):
        for card in cards:
            lay(state, face_of(card) << FACE_SHIFT | number, column)
            state[TOPS + column] |= is_face_down(card) * FACE_DOWN << FACE_SHIFT
            number += 1
    return state


@compiled
def is_break(face: int, under: int) -> bool:
    return (under != FLOOR) & (under & (FACE_DOWN | RANK) != (face & RANK) + 1)


@compiled
def hash_of(face: int) -> int:
    return wide(mixed(np.uint64(face))) & 0xFFFF


@compiled
def lay(state: Array, card: int, column: int) -> None:
    under = wide(state[TOPS + column])
    state[card & NUMBER], state[TOPS + column] = under, card
    state[BREAKS + column] += is_break(card >> FACE_SHIFT, under >> FACE_SHIFT)
    state[SUMS + column] += hash_of(card >> FACE_SHIFT)
    state[ON_TABLE] += 1


@compiled
def run_on(state: Array, column: int) -> tuple[int, int]:
    """How many cards run down in one suit at the top of a column, and the face under them."""
    card = wide(state[TOPS + column])
    top, length = card >> FACE_SHIFT, 0
    while card != FLOOR and card >> FACE_SHIFT == top + length:
        card, length = wide(state[card & NUMBER]), length + 1
    return length, card >> FACE_SHIFT


@compiled
def lift(state: Array, column: int, count: int) -> tuple[int, int]:
    """Takes a run off a column. Returns its highest card and its sum."""
    under = lead = wide(state[TOPS + column])
    total = 0
    for _ in range(count):
        lead, under = under, wide(state[under & NUMBER])
        total += hash_of(lead >> FACE_SHIFT)
    state[TOPS + column] = under & ~(FACE_DOWN << FACE_SHIFT)
    state[BREAKS + column] -= is_break(lead >> FACE_SHIFT, under >> FACE_SHIFT)
    state[SUMS + column] -= total
    return lead, total


@compiled
def clear_finished(state: Array, column: int) -> None:
    if state[TOPS + column] >> FACE_SHIFT & RANK == 1 and run_on(state, column)[0] == KING:
        lift(state, column, KING)
        state[ON_TABLE] -= KING


@compiled
def move_run(state: Array, move: int) -> None:
    source, target = move & 15, move >> 4 & 15
    top = state[TOPS + source]
    lead, total = lift(state, source, move >> 8)
    state[lead & NUMBER], state[TOPS + target] = state[TOPS + target], top
    state[SUMS + target] += total
    state[MADE] += 1
    clear_finished(state, target)


@compiled
def coming(state: Array, column: int) -> int:
    """The card that the next row brings to a column, if there is a row."""
    return wide(state[COLUMNS * wide(state[ROWS]) - 1 - column]) if state[ROWS] else FLOOR


@compiled
def may_deal(state: Array) -> bool:
    is_full = True
    for column in range(COLUMNS):
        is_full &= state[TOPS + column] != FLOOR
    return bool(state[ROWS] > 0 and (is_full or state[ON_TABLE] < COLUMNS))


@compiled
def deal_row(state: Array) -> None:
    for column in range(COLUMNS):
        lay(state, coming(state, column), column)
        clear_finished(state, column)
    state[ROWS] -= 1
    state[MADE] += 1


@compiled
def is_won(state: Array) -> bool:
    return bool(state[ON_TABLE] == 0 and state[ROWS] == 0)


@compiled
def copy(state: Array, to: Array) -> None:
    for word in range(WORDS):
        to[word] = state[word]
