"""Yukon, packed: the columns' cards end to end, where each column ends, and how many lie face down and up.

Cards are numbered as in `card_sets`.
"""

import math
from collections.abc import Sequence

import numpy as np

from games.rules.cards import Position, is_face_down
from games.rules.notation import write_move
from games.solver.beam import Layer
from games.solver.card_sets import DECK, KINGS, SPADES, code_of, fitting, is_deadlocked
from games.solver.compiled import WON, Array, compiled, is_new, mixed, new_table, wide
from games.solver.kernel import Kernel
from games.solver.kernels.yukon_proofs import is_lost_without_columns

FOUNDATION_OF = (7, 8, 10, 9)
COLUMNS = 7
BOUNDS, DOWN, UP, SIZE = 52, 60, 67, 72
MOST_MOVES = 32  # A column takes at most four cards, and a foundation one.
# What is held against a position: a face-down card, a card that must leave the one it lies on, a card
# over a lower one of its suit, a card that is not yet up, and a column in use.
WEIGHTS = np.array([3.5, 1.0, 0.6, 0.4, 0.7], np.float32)
SHORT_LINE_WEIGHTS = np.array([1.0, 0.5, 0.5, 1.0, 0.0], np.float32)


@compiled
def list_moves(state: Array, moves: Array) -> int:
    """A move is its source, target and number of cards, in 4, 4 and 8 bits."""
    wanted = count = 0
    for target in range(COLUMNS):
        wanted |= takes(state, target)
    for source in range(COLUMNS):
        end = wide(state[BOUNDS + source + 1])
        for index in range(state[BOUNDS + source] + state[DOWN + source], end):
            card = wide(state[index])
            if index == end - 1 and state[UP + (card & 3)] == card >> 2:
                moves[count] = source | FOUNDATION_OF[card & 3] << 4 | 1 << 8
                count += 1
            if wanted >> card & 1:
                for target in range(COLUMNS):
                    if target != source and takes(state, target) >> card & 1:
                        moves[count] = source | target << 4 | (end - index) << 8
                        count += 1
    return count


@compiled
def takes(state: Array, column: int) -> int:
    """The cards that fit on a column, as bits."""
    end = wide(state[BOUNDS + column + 1])
    return KINGS if end == state[BOUNDS + column] else fitting(wide(state[end - 1]))


@compiled
def apply(state: Array, move: int, child: Array) -> None:
    source, target, count = move & 15, move >> 4 & 15, move >> 8
    for index in range(SIZE):
        child[index] = state[index]
    end = wide(state[BOUNDS + source + 1])
    landing = wide(state[BOUNDS + min(target + 1, COLUMNS)])
    if target > source:
        for index in range(end, landing):
            child[index - count] = state[index]
        for column in range(source, min(target, COLUMNS)):
            child[BOUNDS + column + 1] -= count
        landing -= count
    else:
        for index in range(landing, end - count):
            child[index + count] = state[index]
        for column in range(target, source):
            child[BOUNDS + column + 1] += count
    for index in range(count):
        child[landing + index] = state[end - count + index]
    if target >= COLUMNS:
        child[UP + (state[end - 1] & 3)] += 1
    if child[DOWN + source] and child[BOUNDS + source] + child[DOWN + source] == child[BOUNDS + source + 1]:
        child[DOWN + source] -= 1


@compiled
def key_of(state: Array) -> np.uint64:
    """A sum over the columns. No rule tells one column from another, so their order cannot matter."""
    key = np.uint64(1)
    for column in range(COLUMNS):
        part = np.uint64(state[DOWN + column] + 1)
        for index in range(state[BOUNDS + column], state[BOUNDS + column + 1]):
            part = part * np.uint64(0x2545F4914F6CDD1D) + np.uint64(state[index])
        key += mixed(part)
    return key


@compiled
def is_safe(state: Array, move: int) -> bool:
    """Whether a move sends up a card on which nothing can ever be put.

    Such a card stays on top wherever it goes, and only covers things. A win with it on the table is
    therefore a win without it, so no other move need be tried. A two is not safe while an ace of the other
    colour is on the table: that ace may carry cards away.
    """
    if move >> 4 & 15 < COLUMNS:
        return False
    card = wide(state[state[BOUNDS + (move & 15) + 1] - 1])
    other = ~card & 1
    return bool(min(state[UP + other], state[UP + other + 2]) >= card >> 2)


@compiled
def survey(state: Array, beneath: Array) -> tuple[int, int, int, int]:
    """The position as `yukon_proofs` takes it."""
    face_up = uncovered = seated = 0
    up = DECK
    for column in range(COLUMNS):
        start, end = wide(state[BOUNDS + column]), wide(state[BOUNDS + column + 1])
        below, fits = 52 + column, KINGS
        for index in range(start, end):
            card = wide(state[index])
            shows = wide(index >= start + state[DOWN + column])
            sits = fits >> card & shows
            face_up |= shows << card
            seated |= sits << card
            uncovered |= sits << below
            up ^= 1 << card
            beneath[card], below, fits = below, card, fitting(card) * shows
        uncovered |= 1 << below
    return face_up, uncovered, seated, up


@compiled
def value_of(state: Array, weights: Array) -> np.float32:
    down = misfits = blockers = used = 0
    for column in range(COLUMNS):
        start, end = wide(state[BOUNDS + column]), wide(state[BOUNDS + column + 1])
        down += state[DOWN + column]
        used += wide(end > start)
        below, fits = 0, KINGS
        for index in range(start, end):
            card = wide(state[index])
            misfits += ~fits >> card & 1
            blockers += wide(below & (SPADES << (card & 3)) & ((1 << card) - 1) != 0)
            below |= 1 << card
            fits = fitting(card)
    left = state[BOUNDS + COLUMNS]
    against = weights[0] * down + weights[1] * misfits + weights[2] * blockers + weights[3] * left
    return np.float32(-against - weights[4] * used) if left else WON


@compiled
def expand(
    parents: Array,
    start: int,
    children: Layer,
    filled: int,
    seen: Array,
    moves: Array,
    beneath: Array,
    weights: Array,
) -> tuple[int, int]:
    for parent in range(start, len(parents)):
        if filled + MOST_MOVES > len(children.values):
            return parent, filled
        state = parents[parent]
        face_up, uncovered, seated, up = survey(state, beneath)
        if is_deadlocked(face_up, uncovered, seated, up, 0, 0, beneath):
            continue
        count = list_moves(state, moves)
        for index in range(count):
            if is_safe(state, moves[index]):
                moves[0], count = moves[index], 1
                break
        for index in range(count):
            child = children.positions[filled]
            apply(state, moves[index], child)
            if is_new(seen, key_of(child)):
                children.values[filled] = value = value_of(child, weights)
                children.parents[filled], children.moves[filled] = parent, moves[index]
                filled += 1
                if value == WON:
                    return parent, filled
    return len(parents), filled


class YukonKernel(Kernel):
    most_moves = MOST_MOVES
    size = SIZE

    @property
    def weights(self) -> Array:
        return SHORT_LINE_WEIGHTS if self.short else WEIGHTS

    def pack(self, position: Position) -> Array:
        state, columns = np.zeros(SIZE, np.uint8), position[:COLUMNS]
        cards = [code_of(card) for column in columns for card in column]
        state[: len(cards)] = cards
        state[BOUNDS + 1 : DOWN] = np.cumsum([len(column) for column in columns])
        state[DOWN:UP] = [sum(map(is_face_down, column)) for column in columns]
        state[UP : UP + 4] = [len(position[pile]) for pile in FOUNDATION_OF]
        return state

    def legal(self, packed: Array) -> list[int]:
        moves = np.empty(MOST_MOVES, np.int64)
        return list(moves[: list_moves(packed, moves)])

    def write(self, moves: Sequence[int]) -> tuple[str, ...]:
        names = self.rules.pile_names
        return tuple(write_move(names[move & 15], move >> 8, names[move >> 4 & 15]) for move in moves)

    def expand(
        self, parents: Layer, start: int, children: Layer, filled: int, seen: Array
    ) -> tuple[int, int]:
        scratch = np.empty((2, max(MOST_MOVES, 52)), np.int64)
        return expand(parents.positions, start, children, filled, seen, scratch[0], scratch[1], self.weights)

    def value(self, packed: Array) -> float:
        return float(value_of(packed, self.weights))

    def is_hopeless(self, effort: int, deadline: float = math.inf) -> bool:
        beneath, stack = np.empty(52, np.int64), np.empty((104 * 52, 3), np.int64)
        sets = survey(self.pack(self.game.position), beneath)
        return is_lost_without_columns(*sets, beneath, stack, new_table(effort), effort)


KERNEL = YukonKernel
