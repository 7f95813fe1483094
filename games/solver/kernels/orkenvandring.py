"""Ørkenvandring, packed: a 64-bit key, a byte for each cell, and an index of where each card and gap lies.

A gap is 0, and a card is 16 × suit + rank, with a two as 1. In the index, a second copy of a card is 64
further on, and the gaps have the unused rank 13.
"""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from games.rules.cards import RANKS, SUITS, Position
from games.rules.game import Game
from games.rules.notation import write_move
from games.rules.orkenvandring import CELLS, GAP, WIDTH
from games.solver.beam import Layer
from games.solver.compiled import WON, Array, compiled, fetch_ahead, is_new, wide
from games.solver.kernel import Kernel, Solution
from games.solver.kernels.orkenvandring_rounds import search_rounds

TWO, KING, GAP_RANK, ANY_SUIT = 1, 12, 13, -1
BORDER = 63  # What lies left of the first column.
KEY_BYTES = 8
MOST_MOVES = 64  # Eight gaps in the first column, and eight twos.
CODES = {GAP: 0} | {cell: 16 * SUITS.index(card[1]) + RANKS.index(card[0]) for card, cell in CELLS.items()}
PILES = {code: cell for cell, code in CODES.items()}

# A position's value is a sum over its cells, of a weight for what each holds and how it lies.
IN_RUN, FOLLOWS, AFTER_KING, AFTER_GAP, AFTER_RUN, LOOSE, A_GAP, GAP_AFTER_RUN = range(8)
NO_SUIT, OWN_SUIT, OTHER_SUIT = range(3)
WEIGHTS_SHAPE = (8, 3, WIDTH, WIDTH)
RUN_FEATURES = 3 * WIDTH * WIDTH
WEIGHTS_FILE = Path(__file__).with_name("orkenvandring.txt")


@compiled
def list_moves(state: Array, suits: Array, moves: Array) -> int:
    """A move is its source and its target, in 8 bits each. `suits` has each row's suit, or ANY_SUIT."""
    cells, where, count = state[KEY_BYTES:], state[len(state) - 16 * len(suits) :], 0
    for gap in range(len(suits)):
        cell = wide(where[16 * gap + GAP_RANK])
        if cell % WIDTH:
            left = wide(cells[cell - 1])
            first, last = left + 1, left + (0 < left & 15 < KING)
        elif suits[cell // WIDTH] == ANY_SUIT:
            first, last = TWO, 48 + TWO
        else:
            first = last = 16 * suits[cell // WIDTH] + TWO
        while first <= last:
            moves[count] = where[first] | cell << 8
            count += 1
            if len(suits) > 4:
                moves[count] = where[first + 64] | cell << 8
                count += 1
            first += 16
    return count


@compiled
def reindex(where: Array, card: int, source: int, target: int) -> None:
    where[card if where[card] == source else card + 64] = target
    for gap in range(GAP_RANK, len(where), 16):
        where[gap] = source if where[gap] == target else where[gap]


def feature_table() -> Array:
    """A cell's feature less its column: by row suit + 1, whether the run gets there, left card and card."""
    suit, running, left, card = np.indices((5, 2, 64, 64))
    follows, is_running = (left == BORDER) | (left > 0) & (card == left + 1), running == 1
    kinds = {
        GAP_AFTER_RUN: (card == 0) & is_running,
        A_GAP: card == 0,
        IN_RUN: follows & is_running,
        FOLLOWS: follows,
        AFTER_KING: left & 15 == KING,
        AFTER_RUN: is_running,
        AFTER_GAP: left == 0,
    }
    kind = np.select(list(kinds.values()), list(kinds), LOOSE)
    subject = np.where(card, card, left % BORDER)  # A gap is told apart by the card before it.
    match = np.select([suit == 0, subject >> 4 == suit - 1], [NO_SUIT, OWN_SUIT], OTHER_SUIT)
    return np.array(((kind * 3 + match) * WIDTH + (subject & 15)) * WIDTH, np.uint16)


@compiled
def row_start(first: int, fixed_suit: int) -> tuple[bool, int]:
    """Whether a row that starts with this card has a run, and the row's suit."""
    running = first & 15 == TWO and fixed_suit in (ANY_SUIT, first >> 4)
    return running, first >> 4 if running else fixed_suit


@compiled
def describe(state: Array, suits: Array, table: Array, features: Array) -> int:
    """Gives each cell its feature, and returns the number of cards placed."""
    placed = 0
    for row in range(len(suits)):
        starts, suit = row_start(wide(state[row * WIDTH]), suits[row])
        running, left = wide(starts), wide(BORDER)
        for cell in range(row * WIDTH, (row + 1) * WIDTH):
            features[cell] = table[suit + 1, running, left, state[cell]] + cell % WIDTH
            running, left = wide(features[cell] < RUN_FEATURES), wide(state[cell])
            placed += running
    return placed


@compiled
def put(
    state: Array, cell: int, card: int, suits: Array, weights: Array, table: Array
) -> tuple[np.float32, bool]:
    """Changes a cell. Returns the change in value, and whether its row is now complete.

    Past the first column, that touches only the cell, its neighbour, and a run that it joins or cuts off.
    """
    row = cell // WIDTH
    start, first = row * WIDTH, wide(state[row * WIDTH])
    in_run, end = True, min(cell + 2, start + WIDTH) if cell > start else start + WIDTH
    for each in range(cell - 1, start, -1):
        if state[each] != first + each - start:
            in_run = False
            break
    while in_run and end < start + WIDTH and state[end - 1] == first + end - 1 - start:
        end += 1
    change = np.float32(0)
    for sign in (np.float32(-1), np.float32(1)):
        starts, suit = row_start(wide(state[start]), suits[row])
        running, left = wide(starts and in_run), wide(state[cell - 1]) if cell > start else BORDER
        for each in range(cell, end):
            feature = table[suit + 1, running, left, state[each]]
            change += sign * weights[feature + each - start]
            running, left = wide(feature < RUN_FEATURES), wide(state[each])
        state[cell] = card
    return change, left == 0 and feature // RUN_FEATURES == GAP_AFTER_RUN and end == start + WIDTH


@compiled
def expand(
    parents: Layer,
    start: int,
    children: Layer,
    filled: int,
    seen: Array,
    suits: Array,
    scratch: Array,
    keys: Array,
    weights: Array,
    table: Array,
) -> tuple[int, int]:
    """Prunes nothing but positions that have been seen."""
    moves, owners, features, child_keys = scratch[0], scratch[1], scratch[2], scratch[3].view(np.uint64)
    parent_words, child_words = parents.positions.view(np.uint64), children.positions.view(np.uint64)
    while start < len(parents.values) and filled + 2 * MOST_MOVES <= len(children.values):
        count = 0
        while count < MOST_MOVES and start < len(parents.values):
            state = parents.positions[start]
            for index in range(count, count + list_moves(state, suits, moves[count:])):
                source, target = moves[index] & 255, moves[index] >> 8
                lifted = state[KEY_BYTES + source]
                child_keys[index] = parent_words[start, 0] ^ keys[source, lifted] ^ keys[target, lifted]
                owners[index], count = start, index + 1
            start += 1
        child_keys[count] = fetch_ahead(seen, child_keys[:count])
        for index in range(count):
            if not is_new(seen, child_keys[index]):
                continue
            parent, source, target = owners[index], moves[index] & 255, moves[index] >> 8
            for word in range(1, child_words.shape[1]):
                child_words[filled, word] = parent_words[parent, word]
            child_words[filled, 0] = child_keys[index]
            child = children.positions[filled, KEY_BYTES:]
            card = wide(child[source])
            reindex(child[len(child) - 16 * len(suits) :], card, source, target)
            lost, _ = put(child, source, wide(0), suits, weights, table)
            gained, completes = put(child, target, card, suits, weights, table)
            children.values[filled] = parents.values[parent] + lost + gained
            children.parents[filled], children.moves[filled] = parent, moves[index]
            filled += 1
            if completes and describe(child, suits, table, features) == KING * len(suits):
                children.values[filled - 1] = WON
                return start, filled
    return start, filled


@compiled
def mark_stuck(positions: Array, suits: Array, table: Array, scratch: Array, placed: Array) -> None:
    for row in range(len(positions)):
        stuck = not list_moves(positions[row], suits, scratch[0])
        placed[row] = describe(positions[row, KEY_BYTES:], suits, table, scratch[1]) if stuck else -1


KEYS = np.random.default_rng(0).integers(0, 2**64, (8 * WIDTH, 64), np.uint64)
KEYS[:, 0] = 0
FEATURES = feature_table()


class OrkenvandringKernel(Kernel):
    most_moves = MOST_MOVES
    weights = np.loadtxt(WEIGHTS_FILE, np.float32).ravel()

    def __init__(self, game: Game, *, short: bool = False) -> None:
        super().__init__(game, short=short)
        rules = game.rules
        self.cells = len(rules.pile_names)
        self.index_bytes = 16 * self.cells // WIDTH
        self.size = KEY_BYTES + -(-self.cells // 8) * 8 + self.index_bytes
        fixed = rules.options["suits"] == "fixed"
        self.suits = np.array([row % 4 if fixed else ANY_SUIT for row in range(self.cells // WIDTH)])
        self.scratch = np.zeros((4, 2 * MOST_MOVES + 1), np.int64)

    def pack(self, position: Position) -> Array:
        state, codes = np.zeros(self.size, np.uint8), [CODES[cell] for cell in position]
        state.view(np.uint64)[0] = np.bitwise_xor.reduce(KEYS[range(self.cells), codes])
        state[KEY_BYTES : KEY_BYTES + self.cells] = codes
        where, copies = state[-self.index_bytes :], [0] * 64
        for cell, code in enumerate(codes):
            where[code + 64 * copies[code] if code else GAP_RANK + 16 * copies[code]] = cell
            copies[code] += 1
        return state

    def unpack(self, packed: Array) -> Position:
        return tuple(map(PILES.__getitem__, packed[KEY_BYTES : KEY_BYTES + self.cells].tolist()))

    def legal(self, packed: Array) -> list[int]:
        return list(self.scratch[0, : list_moves(packed, self.suits, self.scratch[0])])

    def write(self, moves: Sequence[int]) -> tuple[str, ...]:
        names = self.rules.pile_names
        return tuple(write_move(names[move & 255], 1, names[move >> 8]) for move in moves)

    def search(
        self, width: int, deadline: float = math.inf, *, redeals: bool = True, depth: int | None = None
    ) -> Solution:
        return search_rounds(self, width, deadline, redeals, depth or self.longest_line)

    def expand(
        self, parents: Layer, start: int, children: Layer, filled: int, seen: Array
    ) -> tuple[int, int]:
        return expand(
            parents, start, children, filled, seen, self.suits, self.scratch, KEYS, self.weights, FEATURES
        )

    def features(self, packed: Array) -> Array:
        features = np.empty(self.cells, np.int64)
        describe(packed[KEY_BYTES:], self.suits, FEATURES, features)
        return features

    def value(self, packed: Array) -> float:
        return float(self.weights[self.features(packed)].sum())

    def stuck(self, positions: Array) -> tuple[Array, Array]:
        """The rows with no card move, and the cards placed in each."""
        placed = np.empty(len(positions), np.int64)
        mark_stuck(positions, self.suits, FEATURES, self.scratch, placed)
        rows = np.flatnonzero(placed >= 0)
        return rows, placed[rows]


KERNEL = OrkenvandringKernel
