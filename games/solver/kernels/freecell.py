"""FreeCell. A move of the search is one of the rules, and then all the safe cards that can go up.

`freecell_words` has the positions, the moves and the only two prunings. `freecell_values` steers.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from games.rules.cards import DECK, SUITS, Position
from games.rules.freecell import COLUMNS, FIRST_CELL
from games.rules.game import Game
from games.rules.notation import write_move
from games.rules.registry import rules_for
from games.solver.beam import Layer
from games.solver.card_sets import SPADES, SUIT_ORDER, code_of, count, fitting
from games.solver.compiled import WON, Array, compiled, is_new, new_table
from games.solver.kernel import Kernel
from games.solver.kernels.freecell_values import SHORT_LINE_WEIGHTS, WEIGHTS, burden_of, value_of
from games.solver.kernels.freecell_words import (
    BARED,
    BLOCKING,
    BURDEN,
    BURIED,
    CELLS,
    FOOTING_SHIFT,
    HEIGHT,
    HOME,
    MOST_MOVES,
    ROWS,
    TARGET_SHIFT,
    UP,
    WORDS,
    key_of,
    list_moves,
    make,
    safe_move,
)

CODES = {card: code_of(card) for card in DECK}
FOUNDATION_OF = tuple(COLUMNS + SUITS.index(suit) for suit in SUIT_ORDER)
PILE_NAMES = rules_for("freecell").pile_names  # With fewer cells, the last are missing.
DIVE_ROWS = 8000  # The positions that a quick win may take.


@compiled
def lay_out(cards: Array, piles: Array, state: Array, dealt: Array, weights: Array) -> None:
    """Fills `state` and `dealt`, which are all 0, from each card and its pile, bottom first."""
    footing = 0
    for index in range(len(cards)):
        card, pile = cards[index], piles[index]
        if pile >= COLUMNS:
            state[CELLS if pile >= FIRST_CELL else UP] |= 1 << card
            continue
        if not state[pile]:
            footing = 0
        elif not fitting(footing - 1) >> card & 1:
            state[pile] = footing << FOOTING_SHIFT
        state[pile] |= 1 << card
        under, footing = footing, card + 1
        dealt[BARED, footing], dealt[HOME, footing] = state[pile], pile
        dealt[BURIED, footing] = dealt[BURIED, under] | 1 << card
        dealt[BLOCKING, footing] = dealt[BLOCKING, under] | SPADES << card
        dealt[HEIGHT, footing] = dealt[HEIGHT, under] + 1
        dealt[BURDEN, footing] = burden_of(state[pile], dealt, weights)


@compiled
def expand(
    parents: Array,
    start: int,
    children: Layer,
    filled: int,
    seen: Array,
    cells: int,
    dealt: Array,
    weights: Array,
    moves: Array,
) -> tuple[int, int]:
    states, child_states = parents.view(np.int64), children.positions.view(np.int64)
    for parent in range(start, len(states)):
        if filled + MOST_MOVES > len(children.values):
            return parent, filled
        state = states[parent]
        moves[0] = safe_move(state)  # Only the first position can have one.
        for index in range(1 if moves[0] else list_moves(state, cells, moves)):
            child, move = child_states[filled], moves[index]
            for word in range(WORDS):
                child[word] = state[word]
            while move:
                make(child, move, dealt)
                move = safe_move(child)
            if is_new(seen, key_of(child)):
                children.values[filled] = value = value_of(child, cells, dealt, weights)
                children.parents[filled], children.moves[filled] = parent, moves[index]
                filled += 1
                if value == WON:
                    return parent, filled
    return len(states), filled


@compiled
def rise(heap: Array, hole: int, item: int) -> None:
    """Puts an item in its place, at or above the hole."""
    while hole and heap[(hole - 1) >> 1] < item:
        heap[hole], hole = heap[(hole - 1) >> 1], (hole - 1) >> 1
    heap[hole] = item


@compiled
def sink(heap: Array, size: int) -> int:
    """Drops the first item, and returns the hole that this leaves at the bottom."""
    hole = 0
    while 2 * hole + 1 < size:
        left, right = 2 * hole + 1, min(2 * hole + 2, size - 1)
        higher = right if heap[right] > heap[left] else left
        heap[hole], hole = heap[higher], higher
    return hole


@compiled
def dive(
    found: Layer, heap: Array, seen: Array, cells: int, dealt: Array, weights: Array, moves: Array
) -> int:
    """Best first from row 0, until `found` is full. Returns the row of a win, or 0.

    `heap` has room for every row. It holds those that wait, as value × DIVE_ROWS + row, the highest first.
    """
    row, filled, waiting = 0, 1, 0
    while True:
        first = filled
        done, filled = expand(
            found.positions[: row + 1], row, found, filled, seen, cells, dealt, weights, moves
        )
        if filled > first and found.values[filled - 1] == WON:
            return filled - 1
        for child in range(first, filled):
            rise(heap, waiting, int(found.values[child]) * DIVE_ROWS + child)
            waiting += 1
        if done == row or not waiting:
            return 0
        row, waiting = heap[0] % DIVE_ROWS, waiting - 1
        rise(heap, sink(heap, waiting), heap[waiting])


@compiled
def spell(state: Array, moves: Array, dealt: Array, holding: Array, entries: Array) -> int:
    """A line's entries, for `entry_of`: one for each move, and at most 52 for safe cards.

    `holding` has each cell's card as a set.
    """
    total = 0
    for move in moves:
        while move:
            source, cards = make(state, move, dealt)
            target = move >> TARGET_SHIFT
            if target == UP:
                target = FOUNDATION_OF[move & 3]
            for cell in range(len(holding)):
                if source == CELLS and holding[cell] == cards:
                    source, holding[cell] = FIRST_CELL + cell, 0
                elif move >> TARGET_SHIFT == target == CELLS and not holding[cell]:
                    target, holding[cell] = FIRST_CELL + cell, cards
            entries[total], total = source | target << 4 | count(cards) << 8, total + 1
            move = safe_move(state)
    return total


@cache
def entry_of(code: int) -> str:
    return write_move(PILE_NAMES[code & 15], code >> 8, PILE_NAMES[code >> 4 & 15])


class FreeCellKernel(Kernel):
    most_moves = MOST_MOVES
    size = 8 * WORDS

    def __init__(self, game: Game, *, short: bool = False) -> None:
        super().__init__(game, short=short)
        self.cells, self.weights = self.rules.number("cells"), SHORT_LINE_WEIGHTS if short else WEIGHTS
        self.root, self.dealt = np.zeros(WORDS, np.int64), np.zeros((ROWS, 64), np.int64)
        self.moves = np.empty(MOST_MOVES, np.int64)
        cards = np.array([CODES[card] for pile in game.position for card in pile])
        piles = np.array([number for number, pile in enumerate(game.position) for _ in pile])
        lay_out(cards, piles, self.root, self.dealt, self.weights)

    def pack(self, position: Position) -> Array:
        """Only the position that the search begins from."""
        return self.root.view(np.uint8)

    def value(self, packed: Array) -> float:
        return float(value_of(packed.view(np.int64), self.cells, self.dealt, self.weights))

    def expand(
        self, parents: Layer, start: int, children: Layer, filled: int, seen: Array
    ) -> tuple[int, int]:
        fixed = (self.cells, self.dealt, self.weights, self.moves)
        return expand(parents.positions, start, children, filled, seen, *fixed)

    def quick_win(self) -> tuple[str, ...]:
        found, heap = Layer.with_room_for(DIVE_ROWS, self.size), np.empty(DIVE_ROWS, np.int64)
        found.positions[0] = self.pack(self.game.position)
        row = dive(found, heap, new_table(DIVE_ROWS), self.cells, self.dealt, self.weights, self.moves)
        backwards = []
        while row:
            backwards.append(found.moves.item(row))
            row = found.parents.item(row)
        return self.write(backwards[::-1])

    def write(self, moves: Sequence[int]) -> tuple[str, ...]:
        cells = self.game.position[FIRST_CELL:]
        holding = np.array([1 << CODES[cell[0]] if cell else 0 for cell in cells], np.int64)
        entries = np.empty(len(moves) + len(DECK), np.int64)
        total = spell(self.root.copy(), np.array(moves, np.int64), self.dealt, holding, entries)
        return tuple(map(entry_of, entries[:total].tolist()))


KERNEL = FreeCellKernel
