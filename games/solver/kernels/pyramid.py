"""Pyramid as the set of cards that are left, and how far the stock has been turned.

The *talon* is the waste and the stock as one row, whose order never changes. A move is "take these cards
away", with the turns that bring them up. Each takes a card, so no line goes in circles.

No pruning loses a win:
- A king goes as soon as it is free in the pyramid, and instead of being drawn. It is nobody's partner, so all
  that it can do is to be in the way.
- Of two positions with the same cards, the one that is turned less far can be turned into the other. So only
  that one is kept, and cards are taken the first time that turning brings them up.
- A position is dropped if a kinder game is lost. See `count_pairs`.
"""

import math
from collections.abc import Sequence

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from games.rules.cards import SUITS, Card, Position
from games.rules.game import Game
from games.rules.notation import DRAW, REDEAL, write_move
from games.rules.pyramid import COVERED_BY, DISCARD, PLACES, STOCK, TOTAL, WASTE, WORTH
from games.solver.beam import Layer
from games.solver.card_sets import count
from games.solver.compiled import WON, Array, compiled, mixed, wide
from games.solver.kernel import Kernel, Solution

# A card is a bit. The eight cards of two ranks that add up to 13 are a *family*, and fill a byte.
FAMILIES, CARDS = 6, 52
KINGS = 15 << 8 * FAMILIES
# The words of a position. TURNED is REDEALT for each redeal, plus the cards in the waste, of which
# there are at most 52. A listed child has one word more, the MOVE that leads to it.
LEFT, TURNED, MOVES, MOVE = range(4)
REDEALT = 64
# The rows of what is fixed by the deal: the cards over each card, however far up, and the talon.
ABOVE, TALON = range(2)
# At most seven cards of the pyramid are free, with four partners each. A card in the talon adds one pair,
# with the card before it.
MOST_MOVES = 7 * 4 + CARDS
NEVER = 99

# What is held against a position: a move made, a card turned past, a pair yet to take, a card in the pyramid.
WEIGHTS = np.array([0.0, 0.55, 1.4, 1.0], np.float32)
SHORT_LINE_WEIGHTS = np.array([1.0, 0.0, 0.5, 0.0], np.float32)
CARDS_A_ROUND = 16  # About so many are turned past between two redeals.


def code_of(card: Card) -> int:
    """Face up or down."""
    worth = WORTH[card[-2]]
    ranks_before = 2 * FAMILIES if worth == TOTAL else 2 * min(worth, TOTAL - worth) - 2 + (worth > FAMILIES)
    return 4 * ranks_before + SUITS.index(card[-1])


@compiled
def partners(card: int) -> int:
    return 15 << (card & ~3 ^ 4)


@compiled
def count_pairs(pyramid: int, above: Array, pairs: Array) -> None:
    """For each set of each family, the fewest pairs that rid the pyramid of it, or NEVER.

    That is in a kinder game, where the other families are gone and all of the talon is free.
    """
    for family in range(FAMILIES):
        first = 8 * family
        for cards in range(256):
            left = cards << first
            fewest = NEVER if left & pyramid else 0
            for low in range(first, first + 4):
                for high in range(first + 4, first + 8):
                    pair = 1 << low | 1 << high
                    if left & pair == pair and not left & (above[low] | above[high]):
                        fewest = min(fewest, 1 + pairs[family, (left ^ pair) >> first])
            pairs[family, cards] = fewest


@compiled
def note(moves: Array, total: int, card: int, others: int, left: int, turned: int, made: int) -> int:
    """Lists the moves that take this card with one of the others, each as the child that it leads to."""
    while others:
        other = trailing_zeros(others)
        others &= others - 1
        moves[total, LEFT], moves[total, TURNED] = left & ~(1 << card | 1 << other), turned
        moves[total, MOVES], moves[total, MOVE] = made + 1, card | other << 8
        total += 1
    return total


@compiled
def list_moves(state: Array, pyramid: int, dealt: Array, redeals: int, talon: Array, moves: Array) -> int:
    left, turned, made = state[LEFT], state[TURNED], state[MOVES]
    free, lying = 0, left & pyramid
    while lying:
        card = trailing_zeros(lying)
        lying &= lying - 1
        free |= 0 if left & dealt[ABOVE, card] else 1 << card
    if free & KINGS:
        king = trailing_zeros(free & KINGS)
        return note(moves, 0, king, 1 << king, left, turned, made)
    cards = 0
    for card in dealt[TALON]:
        if card < 0:
            break
        talon[cards] = card
        cards += left >> card & 1
    at = turned % REDEALT
    waste_top = 1 << talon[at - 1] if at else 0
    total, unpaired = 0, free
    while unpaired:
        card = trailing_zeros(unpaired)
        unpaired &= unpaired - 1
        total = note(moves, total, card, partners(card) & unpaired, left, turned, made)
    if waste_top:
        card = talon[at - 1]
        total = note(moves, total, card, partners(card) & free | waste_top & KINGS, left, turned - 1, made)
    tried = waste_top
    for _ in range(cards):
        if at == cards:
            if turned // REDEALT == redeals:
                break
            at, waste_top, turned, made = 0, 0, (turned // REDEALT + 1) * REDEALT, made + 1
        card = talon[at]
        if KINGS >> card & 1:
            left ^= 1 << card
        else:
            # Taking it from the waste instead would leave the same position, one move later.
            if not tried >> card & 1:
                total = note(moves, total, card, partners(card) & free, left, turned, made)
            total = note(moves, total, card, partners(card) & waste_top, left, turned - 1, made)
            waste_top, turned = 1 << card, turned + 1
        at, made = at + 1, made + 1
    return total


@compiled
def slot_of(rows: Array, states: Array, left: int, ignored: int) -> int:
    """Where the row with these cards is noted, or else would be. `rows` is never more than half full."""
    slot = wide(mixed(np.uint64(left | ignored))) & len(rows) - 1
    while rows[slot] >= 0 and (states[rows[slot], LEFT] ^ left) & ~ignored:
        slot = slot + 1 & len(rows) - 1
    return slot


@compiled
def pairs_needed(left: int, pairs: Array) -> int:
    total = 0
    for family in range(FAMILIES):
        total += pairs[family, left >> 8 * family & 255]
    return total


@compiled
def value_of(state: Array, pyramid: int, needed: int, weights: Array) -> np.float32:
    lying, turned = count(state[LEFT] & pyramid), state[TURNED]
    past = turned // REDEALT * CARDS_A_ROUND + turned % REDEALT
    against = weights[0] * state[MOVES] + weights[1] * past + weights[2] * needed + weights[3] * lying
    return np.float32(-against) if lying else WON


@compiled
def expand(
    parents: Array,
    start: int,
    children: Layer,
    filled: int,
    rows: Array,
    ignored: int,
    pyramid: int,
    dealt: Array,
    redeals: int,
    pairs: Array,
    limit: int,
    weights: Array,
    talon: Array,
    moves: Array,
) -> tuple[int, int]:
    """With a `limit`, only wins in fewer moves are sought, and of two like positions the nearer is kept."""
    states, child_states = parents.view(np.int64), children.positions.view(np.int64)
    measure = MOVES if limit else TURNED
    for row in range(filled):
        rows[slot_of(rows, child_states, child_states[row, LEFT], ignored)] = row
    for parent in range(start, len(states)):
        if filled + MOST_MOVES > len(children.values):
            return parent, filled
        for index in range(list_moves(states[parent], pyramid, dealt, redeals, talon, moves)):
            child = moves[index]
            left, needed = child[LEFT], pairs_needed(child[LEFT], pairs)
            if needed >= NEVER or (limit and child[MOVES] + needed >= limit):
                continue
            slot = slot_of(rows, child_states, left, ignored)
            row = rows[slot]
            if row < 0:
                rows[slot] = row = filled
                filled += 1
            elif child_states[row, measure] <= child[measure]:
                continue
            for word in range(MOVE):
                child_states[row, word] = child[word]
            children.parents[row], children.moves[row] = parent, child[MOVE]
            children.values[row] = value_of(child, pyramid, needed, weights)
            if not left & pyramid:
                return parent, filled
    return len(states), filled


class PyramidKernel(Kernel):
    most_moves = MOST_MOVES
    size = 8 * 3

    def __init__(self, game: Game, *, short: bool = False) -> None:
        super().__init__(game, short=short)
        self.redeals, self.limit = self.rules.number("redeals") - game.redeals, 0
        self.weights = SHORT_LINE_WEIGHTS if short else WEIGHTS
        self.dealt = np.array([[0] * CARDS, [-1] * CARDS])
        talon = [*map(code_of, game.position[WASTE] + game.position[STOCK][::-1])]
        self.dealt[TALON, : len(talon)] = talon
        # The stock's kings never reach the waste, so whether they are left follows from the turning.
        self.ignored = KINGS & sum(1 << code_of(card) for card in game.position[STOCK])
        with_those_above = [0] * PLACES
        for place in reversed(range(PLACES)):
            for card in map(code_of, game.position[place]):
                above = 0
                for over in COVERED_BY[place]:
                    above |= with_those_above[over]
                self.dealt[ABOVE, card], with_those_above[place] = above, above | 1 << card
        self.pyramid = with_those_above[0]
        self.pairs = np.zeros((FAMILIES, 256), np.int64)
        count_pairs(self.pyramid, self.dealt[ABOVE], self.pairs)
        self.scratch = np.empty(CARDS, np.int64), np.empty((MOST_MOVES, MOVE + 1), np.int64)

    def pack(self, position: Position) -> Array:
        """Only the position that the search begins from."""
        left = sum(1 << code_of(card) for pile in position[:DISCARD] for card in pile)
        return np.array([left, len(position[WASTE]), 0], np.int64).view(np.uint8)

    def value(self, packed: Array) -> float:
        state = packed.view(np.int64)
        return float(value_of(state, self.pyramid, pairs_needed(state[LEFT], self.pairs), self.weights))

    def expand(
        self, parents: Layer, start: int, children: Layer, filled: int, seen: Array
    ) -> tuple[int, int]:
        """Like positions lie at the same depth, so a small table of the children stands in for `seen`."""
        rows = np.full(2 << len(children.values).bit_length(), -1, np.int32)
        fixed = (self.pyramid, self.dealt, self.redeals, self.pairs, self.limit, self.weights)
        return expand(parents.positions, start, children, filled, rows, self.ignored, *fixed, *self.scratch)

    def write(self, moves: Sequence[int]) -> tuple[str, ...]:
        position, names, entries = self.game.position, self.rules.pile_names, list[str]()
        for move in moves:
            cards, is_made = {move & 255, move >> 8}, False
            while not is_made:
                tops = [
                    names[at] for at in range(DISCARD) if position[at] and code_of(position[at][-1]) in cards
                ]
                if is_made := len(tops) == len(cards):
                    entry = "+".join(tops) if len(tops) == 2 else write_move(tops[0], 1, names[DISCARD])
                elif not position[STOCK]:
                    entry = REDEAL
                elif WORTH[position[STOCK][-1][0]] == TOTAL:
                    entry = write_move(names[STOCK], 1, names[DISCARD])
                else:
                    entry = DRAW
                position = self.rules.after(position, entry, 0, "")
                entries.append(entry)
        return tuple(entries)

    def search(
        self, width: int, deadline: float = math.inf, *, redeals: bool = True, depth: int | None = None
    ) -> Solution:
        """A beam's first win has the fewest pairs, but maybe not the fewest turns. So it tries to beat it."""
        if not self.short:
            return super().search(width, deadline)
        best, self.limit = Solution("unknown"), depth or self.longest_line
        while (found := super().search(width, deadline)).verdict == "winnable":
            best, self.limit = found, len(found.moves)
        return best


KERNEL = PyramidKernel
