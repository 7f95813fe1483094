"""Spider, packed in 16-bit words. Each card names the one under it, so a run of any length moves at once.

A *face* is 16 * suit + rank, with the ace as 1, plus FACE_DOWN if it is. So a card follows another in suit
just when that one's face is one higher. A *card* is its face and, in the low 7 bits, a number of its own.
A *break* is a card that lies on a face-down one, or on one of the wrong rank. Only dealing makes breaks.

No index leaves a position: `packed` numbers at most 104 cards, and a finished run leaves at once, so that
no move takes more than 12.
"""

from collections.abc import Iterable

import numpy as np

from games.rules.base import Rules
from games.rules.cards import RANKS, SUITS, UNKNOWN, Card, Position, is_face_down
from games.rules.notation import DRAW, write_move
from games.rules.spider import COLUMNS, STOCK
from games.solver.compiled import Array, compiled, mixed, wide

CARDS, KING = 104, 13
FACE_SHIFT, NUMBER, RANK, FACE_DOWN = 7, 127, 15, 64
FLOOR = 0  # What the lowest card of a column lies on.
BLANK = 15  # The face of a card that a robot has not seen. It follows no card, and none follows it.
# The first 104 words are, by number, the card under each card. One in the stock holds itself instead.
# Then for each column: its top card, the length of the run there, the face under that run, its breaks,
# and the sum of its faces' hashes.
TOPS, RUNS, UNDERS, BREAKS, SUMS, ROWS = range(CARDS, CARDS + 6 * COLUMNS, COLUMNS)
# Then the rows in the stock, the cards in the columns, and the moves made.
ON_TABLE, MADE, WORDS = ROWS + 1, ROWS + 2, ROWS + 6  # Padded, to be copied in whole blocks.
# Any other move is its source, target and number of cards, in 4, 4 and 8 bits.
DEAL = 0


def face_of(card: Card) -> int:
    return BLANK if card.endswith(UNKNOWN) else 16 * SUITS.index(card[-1]) + RANKS.index(card[-2]) + 1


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


def written(rules: Rules, moves: Iterable[int]) -> tuple[str, ...]:
    names = rules.pile_names
    return tuple(
        DRAW if move == DEAL else write_move(names[move & 15], move >> 8, names[move >> 4 & 15])
        for move in moves
    )


@compiled
def is_break(face: int, under: int) -> bool:
    return (under != FLOOR) & (under & (FACE_DOWN | RANK) != (face & RANK) + 1)


@compiled
def hash_of_run(top: int, count: int) -> int:
    """The sum of its cards' hashes, as the terms between cancel."""
    return wide(mixed(np.uint64(top + count)) - mixed(np.uint64(top))) & 0xFFFF


@compiled
def measure_run(state: Array, column: int) -> None:
    card = wide(state[TOPS + column])
    top, length = card >> FACE_SHIFT, 0
    while card != FLOOR and card >> FACE_SHIFT == top + length:
        card, length = wide(state[card & NUMBER]), length + 1
    state[RUNS + column], state[UNDERS + column] = length, card >> FACE_SHIFT


@compiled
def lay(state: Array, card: int, column: int) -> None:
    under = wide(state[TOPS + column])
    state[card & NUMBER], state[TOPS + column] = under, card
    state[BREAKS + column] += is_break(card >> FACE_SHIFT, under >> FACE_SHIFT)
    state[SUMS + column] += hash_of_run(card >> FACE_SHIFT, 1)
    state[ON_TABLE] += 1
    measure_run(state, column)


@compiled
def lift(state: Array, column: int, count: int) -> int:
    """Takes a run off a column, and returns its highest card."""
    under = lead = wide(state[TOPS + column])
    state[SUMS + column] -= hash_of_run(lead >> FACE_SHIFT, count)
    for _ in range(count):
        lead, under = under, wide(state[under & NUMBER])
    state[TOPS + column] = under & ~(FACE_DOWN << FACE_SHIFT)
    state[BREAKS + column] -= is_break(lead >> FACE_SHIFT, under >> FACE_SHIFT)
    measure_run(state, column)
    return lead


@compiled
def clear_finished(state: Array, column: int) -> None:
    length = wide(state[RUNS + column])
    if length == KING:
        lift(state, column, length)
        state[ON_TABLE] -= length


@compiled
def move_run(state: Array, move: int) -> None:
    source, target, count = move & 15, move >> 4 & 15, move >> 8
    top = wide(state[TOPS + source])
    lead = lift(state, source, count)
    state[lead & NUMBER], state[TOPS + target] = state[TOPS + target], top
    state[SUMS + target] += hash_of_run(top >> FACE_SHIFT, count)
    state[MADE] += 1
    measure_run(state, target)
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
