"""Klondike as sets of cards, which folds the ways of shuttling runs between twins into one position.

`card_sets` explains the words. Only the number of free places matters, not which twin a run sits on: if the
other twin is free, the run can step over. So a move is "seat this card" or "send it up", and `klondike_lines`
finds the log entries.

The stock is not searched card by card. Any card that turning can bring to the top of the waste may move.

Two prunings each keep a shortest win, so together they lose none:
- A safe card goes up, and nothing else is tried. See `safe_cards`.
- A *supply* is a card that is seated only to be built on: from a foundation, or from a stock that can bring
  up any card at any time. It commutes with each move that does not need it, so it is put off until just
  before one that does. Needs run from higher ranks to lower, so supplies are made from the top rank down.

Where any win will do, supplies count as no moves, and two more prunings keep a shortest win by that count:
- A seated card that can go up does, and nothing else is tried, since it can be supplied straight back. This
  cannot go on for ever, and where it ends the first moves of a shortest win are tried.
- While the redeals cannot run out, a position stands for any that turning alone leads to.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from games.rules.cards import Position, is_face_down
from games.rules.columns import column_takes
from games.rules.game import Game
from games.rules.klondike import COLUMNS, STOCK, WASTE
from games.rules.registry import rules_for
from games.solver.beam import Layer
from games.solver.card_sets import (
    DECK,
    KINGS,
    code_of,
    count,
    fitting,
    fitting_any,
    is_deadlocked,
    safe_cards,
    taking_any,
    twins,
)
from games.solver.compiled import WON, Array, compiled, is_new, mixed
from games.solver.kernel import Kernel, Solution
from games.solver.kernels.klondike_lines import RISES, entries_for
from games.solver.kernels.klondike_proofs import Proof

# The words of a position. UNUSED holds the supplies that no move has needed yet.
SEATED, UP, UNCOVERED, UNUSED, TURNING = range(5)
# The bytes of TURNING: the cards in the waste, the redeals left, and from there up the turns made.
REDEALS_SHIFT, TURNS_SHIFT = 8, 16
# The rows of what is fixed by the deal.
BENEATH, ORDER = range(2)
MOST_MOVES = 24  # A column takes two cards or the kings, and a foundation one.
# Past this width, finding any win comes before finding a tidy one.
WIDEST_TIDY = 1000

# What is held against a position: a card that is not up, a turn made, a card in the stock and in the waste,
# an unused supply; and for a card where it was dealt: lying there, its height, lying over a lower card of
# its suit, lying over a card that takes it, and its rank.
WEIGHTS = np.array([1.0, 0.0, 1.0, 1.1, 0.4, 3.7, 0.6, 0.7, 1.2, -0.4], np.float32)
SHORT_LINE_WEIGHTS = np.array([1.0, 1.0, 2.0, 2.0, 0.0, 0.3, 0.4, 0.8, 0.8, -0.1], np.float32)


@compiled
def list_stock(state: Array, dealt: Array, draw: int, turns: Array, after: Array) -> tuple[int, int]:
    """The cards that turning can bring up, with the turns to each and what it leaves. Also all the stock."""
    gone, cards, stock = state[SEATED] | state[UP], 0, 0
    for card in dealt[ORDER]:
        if card >= 0 and not gone >> card & 1:
            after[52 + cards], cards, stock = card, cards + 1, stock | 1 << card
    waste, redeals = state[TURNING] & 255, state[TURNING] >> REDEALS_SHIFT & 255
    reached = made = 0
    for used in range(min(redeals, 1) + 1):
        while True:
            if waste and not reached >> after[51 + waste] & 1:
                card = after[51 + waste]
                reached |= 1 << card
                # No play needs more than one redeal, so any beyond the cards left are as good as none.
                turns[card], after[card] = made, waste - 1 | min(redeals - used, cards - 1) << REDEALS_SHIFT
            if waste == cards:
                break
            waste, made = min(waste + draw, cards), made + 1
        waste, made = 0, made + 1
    return reached, stock


@compiled
def still_unused(unused: int, card: int, places: int, seated: int) -> int:
    """The supplies that seating this card has no need of."""
    parents = taking_any(1 << card)
    if count(places & parents) - count(seated & twins(1 << card)) <= count(unused & parents):
        unused &= ~parents
    return unused & ~(16 << card)


@compiled
def with_a_seat(places: int, seated: int, uncovered: int) -> int:
    """The cards for which a place is free, wherever they lie."""
    fits = fitting_any(places) & ~twins(seated) | fitting_any(places & twins(places))
    return fits | (KINGS if count(uncovered >> 52) > count(seated & KINGS) else 0)


@compiled
def list_moves(state: Array, dealt: Array, reached: int, reserve: int, eager: int, moves: Array) -> int:
    """`reserve` is the part of the stock that may be supplied. The `eager` cards go up if they can."""
    seated, up, uncovered, unused = state[SEATED], state[UP], state[UNCOVERED], state[UNUSED]
    places = (uncovered | seated) & DECK & ~up
    total, safe = 0, safe_cards(up)
    rising = (up << 4 | 15) & ~up & (twins(unused) & places & ~unused if unused else places | reached)
    while rising:
        card = trailing_zeros(rising)
        rising &= rising - 1
        room = count(twins(1 << card) & places) - count(fitting(card) & seated)
        if reached >> card & 1 or (room == 0 and unused == twins(1 << card) if unused else room >= 0):
            if not unused and (safe & (places | reserve) | eager) >> card & 1:
                moves[0] = card | RISES
                return 1
            moves[total], total = card | RISES, total + 1
    supplies = reserve | up & ~(up >> 4)
    seating = (places & ~seated | reached | supplies) & with_a_seat(places, seated, uncovered)
    while seating:
        card = trailing_zeros(seating)
        seating &= seating - 1
        left_unused = still_unused(unused, card, places, seated)
        if supplies >> card & 1:
            if card < 8 or unused & ~(255 << (card & ~3)):  # Only an ace goes on a two, and aces are safe.
                continue
        elif left_unused or (card >= 48 and dealt[BENEATH, card] >= 52):
            continue
        moves[total], total = card, total + 1
    return total


@compiled
def value_of(state: Array, stock: int, burdens: Array, weights: Array) -> np.float32:
    if state[UP] == DECK:
        return WON
    waste = state[TURNING] & 255
    against = weights[0] * (52 - count(state[UP])) + weights[1] * (state[TURNING] >> TURNS_SHIFT)
    against += weights[2] * (count(stock) - waste) + weights[3] * waste + weights[4] * count(state[UNUSED])
    lying = DECK & ~(state[SEATED] | state[UP] | stock)
    while lying:
        against += burdens[trailing_zeros(lying)]
        lying &= lying - 1
    return np.float32(-against)


@compiled
def expand(
    parents: Array,
    start: int,
    children: Layer,
    filled: int,
    seen: Array,
    dealt: Array,
    draw: int,
    tidy: bool,
    burdens: Array,
    weights: Array,
    scratch: Array,
) -> tuple[int, int]:
    """Unless the line is to be `tidy`, any win will do."""
    moves, turns, after = scratch[0], scratch[1], scratch[2]
    states, child_states = parents.view(np.int64), children.positions.view(np.int64)
    for parent in range(start, len(states)):
        if filled + MOST_MOVES > len(children.values):
            return parent, filled
        state = states[parent]
        seated, up, uncovered = state[SEATED], state[UP], state[UNCOVERED]
        reached, stock = list_stock(state, dealt, draw, turns, after)
        endless = not tidy and state[TURNING] >> REDEALS_SHIFT & 255 == count(stock)
        reserve = stock if endless and draw == 1 else 0
        total = list_moves(state, dealt, reached, reserve, 0 if tidy else seated, moves)
        # The kinder game takes most of the time, so it waits until there is a choice.
        is_choice = total > 1 and not state[UNUSED]
        if is_choice and is_deadlocked(0, uncovered | seated, seated, up, stock, up, dealt[BENEATH]):
            continue
        for index in range(total):
            card, child = moves[index] & ~RISES, child_states[filled]
            bit = 1 << card
            if moves[index] & RISES:
                child[SEATED], child[UP], child[UNUSED] = seated & ~bit, up | bit, 0
            else:
                child[SEATED], child[UP] = seated | bit, up & ~bit
                places = (uncovered | seated) & DECK & ~up
                child[UNUSED] = still_unused(state[UNUSED], card, places, seated) | bit & (reserve | up)
            child[UNCOVERED] = uncovered | (1 << dealt[BENEATH, card] if dealt[BENEATH, card] >= 0 else 0)
            turning = state[TURNING]
            if stock & bit:
                made = (turning >> TURNS_SHIFT) + turns[card] if tidy else 0
                turning = after[card] | made << TURNS_SHIFT
                waste = turning & 255
                if endless and (waste % draw == 0 or waste == count(stock) - 1):
                    turning -= waste
            child[TURNING] = turning
            key = mixed(mixed(np.uint64(child[SEATED] + 1)) + np.uint64(child[UP]))
            key = mixed(key + np.uint64(child[UNUSED]))
            if is_new(seen, mixed(key + np.uint64(turning))):
                if endless and turning & 255:
                    is_new(seen, mixed(key + np.uint64(turning & ~255)))
                children.values[filled] = value = value_of(child, stock & ~bit, burdens, weights)
                children.parents[filled], children.moves[filled] = parent, moves[index]
                filled += 1
                if value == WON:
                    return parent, filled
    return len(states), filled


def movable_from(column: Sequence[str]) -> int:
    """Where the run at the top of a column starts."""
    start = len(column) - 1
    while start > 0 and column[start] in column_takes((column[start - 1],)):
        start -= 1
    return start


class KlondikeKernel(Kernel):
    most_moves = MOST_MOVES
    size = 8 * 5

    def __init__(self, game: Game, *, short: bool = False) -> None:
        super().__init__(game, short=short)
        self.draw, self.scratch = self.rules.number("draw"), np.empty((3, 104), np.int64)
        self.order = [*map(code_of, game.position[WASTE] + game.position[STOCK][::-1])]
        # The cards of each column that have yet to be seated, from the bottom.
        self.lying = [[*map(code_of, pile[: movable_from(pile) + 1])] for pile in game.position[:COLUMNS]]
        self.dealt = np.full((2, 52), -1)
        self.dealt[ORDER, : len(self.order)] = self.order
        for number, cards in enumerate(self.lying):
            self.dealt[BENEATH, cards] = [52 + number, *cards][:-1]
        self.aim(tidy=short)

    def aim(self, *, tidy: bool) -> None:
        self.tidy, self.weights = tidy, SHORT_LINE_WEIGHTS if tidy else WEIGHTS
        self.burdens = np.zeros(52, np.float32)
        for cards in self.lying:
            for depth, card in enumerate(cards):
                over_its_suit = any(below < card and below % 4 == card % 4 for below in cards[:depth])
                parents = sum(
                    below // 4 == card // 4 + 1 and below % 2 != card % 2 for below in cards[:depth]
                )
                is_home = depth == 0 and card >= 48
                features = (not is_home, depth, over_its_suit, parents, card // 4)
                self.burdens[card] = np.dot(self.weights[5:], features)

    def pack(self, position: Position) -> Array:
        """Only the position that the search begins from."""
        on_table = sum(1 << code_of(card) for pile in position[:COLUMNS] for card in pile)
        seated = on_table - sum(1 << card for cards in self.lying for card in cards)
        up = sum(1 << code_of(card) for pile in position[COLUMNS:STOCK] for card in pile)
        uncovered = sum(1 << (cards[-1] if cards else 52 + number) for number, cards in enumerate(self.lying))
        redeals = sum(self.rules.has_redeal(self.game.redeals + used) for used in range(len(self.order)))
        turning = len(position[WASTE]) | redeals << REDEALS_SHIFT
        return np.array([seated, up, uncovered, 0, turning], np.int64).view(np.uint8)

    def value(self, packed: Array) -> float:
        state = packed.view(np.int64)
        stock = sum(1 << card for card in self.order) & ~int(state[SEATED] | state[UP])
        return float(value_of(state, stock, self.burdens, self.weights))

    def expand(
        self, parents: Layer, start: int, children: Layer, filled: int, seen: Array
    ) -> tuple[int, int]:
        fixed = (self.dealt, self.draw, self.tidy, self.burdens, self.weights, self.scratch)
        return expand(parents.positions, start, children, filled, seen, *fixed)

    def write(self, moves: Sequence[int]) -> tuple[str, ...]:
        return entries_for(self.game, moves)

    def search(
        self, width: int, deadline: float = math.inf, *, redeals: bool = True, depth: int | None = None
    ) -> Solution:
        solution = Solution("unknown")
        for tidy in (True,) if self.short else (True, False) if width <= WIDEST_TIDY else (False,):
            if solution.verdict == "unknown":
                self.aim(tidy=tidy)
                solution = super().search(width, deadline, depth=depth)
        return solution if self.is_whole or solution.verdict == "winnable" else Solution("unknown")

    @property
    def is_whole(self) -> bool:
        """A layout may have face-up cards out of order. They are taken for face down, so moves go untried."""
        columns = self.game.position[:COLUMNS]
        return all(is_face_down(card) for pile in columns for card in pile[: max(0, movable_from(pile))])

    @cached_property
    def proofs(self) -> list[Proof]:
        """First in the game whose stock can bring up any card at any time, and if that fails in this one.

        The first has every move of this one, and far fewer positions, since its stock is only supplied from.
        """
        kindest = rules_for(self.rules.name, {"draw": 1, "redeals": "unlimited"})
        every_rules = [kindest] if self.rules.options == kindest.options else [kindest, self.rules]
        return [Proof(KlondikeKernel(self.game._replace(rules=rules))) for rules in every_rules]

    def is_hopeless(self, effort: int, deadline: float = math.inf) -> bool:
        for proof in self.proofs if self.is_whole else ():
            is_complete = proof.is_complete_after(effort, deadline)
            if not proof.has_failed:
                return is_complete
        return False


KERNEL = KlondikeKernel
