"""Looking for a win in Spider, with a beam for each row of the stock. It skips moves, so proves no loss.

A stage goes on until it stops finding cheaper positions. The cheapest that it met at any depth get the next
row, and start the next stage. Most moves only shuffle runs about, and would fill a beam with variations of
one position. So positions with as many breaks in each column are of one *kind*, which gets only a share.
"""

import math
import time

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from games.rules.spider import COLUMNS
from games.solver.beam import OutOfTime
from games.solver.compiled import Array, compiled, is_new, mixed, new_table, wide
from games.solver.kernels.spider_positions import (
    BREAKS,
    DEAL,
    FACE_DOWN,
    FACE_SHIFT,
    FLOOR,
    MADE,
    ON_TABLE,
    RANK,
    ROWS,
    RUNS,
    SUMS,
    TOPS,
    UNDERS,
    WORDS,
    coming,
    copy,
    deal_row,
    hash_of_run,
    is_break,
    is_won,
    may_deal,
    move_run,
)
from games.solver.kernels.spider_prices import Aim, Prices, cost_of, prices_for

# A node is a way to a position. The low 4 bits of its kind count the empty columns.
COST, PARENT, MOVE, KIND = range(4)
# Of one position: each run, or a part of it, to each other column; or each of its 12 parts to one column.
MOST_CHILDREN = COLUMNS * 12
# With numba itself, these keep a process under 512 MB.
WIDEST, MOST_NODES, CHILDREN_EACH = 40_000, 10_000_000, 24
LONGEST_STAGE = 250
LAST_PATIENCE = 20  # Once the stock is empty, there is nothing else to turn to.
KIND_STEPS = np.array([pow(48_271, column + 3, 2**22 - 3) << 4 for column in range(COLUMNS + 1)])


@compiled
def list_children(
    state: Array, cost: int, parent: int, filling: bool, prices: Prices, children: Array, scratch: Array
) -> int:
    """Prices each move without making it. With `filling`, only moves that leave fewer columns empty.

    Else a run is split only to make a longer one, and of the empty columns only the first is tried.
    """
    topped_by, faces = scratch[0], 0
    for rank in range(RANK + 1):
        topped_by[rank] = 0
    kind, empty, total = wide(state[ON_TABLE]) * KIND_STEPS[COLUMNS], 0, 0
    for column in range(COLUMNS):
        top = wide(state[TOPS + column]) >> FACE_SHIFT
        topped_by[top & RANK] |= 1 << column
        faces |= 1 << top
        kind += state[BREAKS + column] * KIND_STEPS[column]
        empty += top == FLOOR
    first_empty = topped_by[FLOOR] & -topped_by[FLOOR]
    for source in range(COLUMNS):
        top, length = wide(state[TOPS + source]) >> FACE_SHIFT, wide(state[RUNS + source])
        # A bit for each number of cards to try: the whole run, and each part that its own suit takes.
        counts = (-1 if filling else faces >> top | 1 << length) & ((2 << length) - 2)
        while counts:
            count = trailing_zeros(counts)
            counts &= counts - 1
            lead = top + count - 1
            under = wide(state[UNDERS + source]) if count == length else lead + 1
            targets = 0 if filling else topped_by[(lead & RANK) + 1]
            if under != FLOOR and (filling or count == length):
                targets |= first_empty
            if not targets:
                continue
            breaks, mends = wide(state[BREAKS + source]), wide(is_break(lead, under))
            awaited = coming(state, source) >> FACE_SHIFT
            lifted = cost + prices.move - prices.links[lead, under] - prices.empty[empty]
            lifted += prices.breaks[breaks - mends] - prices.breaks[breaks]
            lifted += prices.runs[length - count] - prices.runs[length]
            lifted += prices.awaited[awaited, under & ~FACE_DOWN] - prices.awaited[awaited, top]
            while targets:
                target = trailing_zeros(targets)
                targets &= targets - 1
                onto = wide(state[TOPS + target]) >> FACE_SHIFT
                joined = wide(state[RUNS + target]) if onto == lead + 1 else 0
                if count < length and joined + count <= length and not filling:
                    continue
                left_empty = empty + (under == FLOOR) - (onto == FLOOR)
                awaited = coming(state, target) >> FACE_SHIFT
                laid = prices.links[lead, onto] + prices.runs[joined + count] - prices.runs[joined]
                laid += prices.awaited[awaited, top] - prices.awaited[awaited, onto]
                children[total, COST] = lifted + laid + prices.empty[left_empty]
                children[total, PARENT], children[total, MOVE] = parent, source | target << 4 | count << 8
                children[total, KIND] = (kind - mends * KIND_STEPS[source]) & 0x7FFFFFF0 | left_empty
                total += 1
    return total


@compiled
def list_all_children(
    states: Array, nodes: Array, longest: int, filling: bool, prices: Prices, children: Array, scratch: Array
) -> int:
    """The best parents come first, so it is the worst that may find no room."""
    total = 0
    for row in range(len(states)):
        if total + MOST_CHILDREN <= len(children) and states[row, MADE] < longest:
            cost = wide(nodes[row, COST])
            total += list_children(states[row], cost, row, filling, prices, children[total:], scratch)
    return total


@compiled
def rough_key(state: Array, move: int, kind: int) -> np.uint64:
    """Which faces each column holds after the move. With the breaks, that mostly settles their order."""
    source, target, key = move & 15, move >> 4 & 15, np.uint64(kind + 1)
    moved = hash_of_run(wide(state[TOPS + source]) >> FACE_SHIFT, move >> 8)
    for column in range(COLUMNS):
        held = state[SUMS + column] + moved * (wide(column == target) - wide(column == source))
        key += mixed(np.uint64((held & 0xFFFF) << 4 | (column + 1 if state[ROWS] else 0)))
    return key


@compiled
def place_of(crowds: Array, kind: int) -> int:
    return wide(mixed(np.uint64(kind))) & (len(crowds) - 1)


@compiled
def keep_best(
    children: Array,
    order: Array,
    parents: Array,
    first_parent: int,
    states: Array,
    nodes: Array,
    prices: Prices,
    seen: Array,
    crowds: Array,
    share: int,
) -> tuple[int, int]:
    """Makes the moves until `states` is full. Returns how many it kept, and the row of a win or -1."""
    kept, won = 0, -1
    for child in order:
        kind = wide(children[child, KIND])
        place = place_of(crowds, kind)
        if crowds[place] >= share:
            continue
        state, parent, move = states[kept], parents[children[child, PARENT]], wide(children[child, MOVE])
        if is_new(seen, rough_key(parent, move, kind)):
            copy(parent, state)
            move_run(state, move)
            for field in range(4):
                nodes[kept, field] = children[child, field]
            nodes[kept, PARENT] += first_parent
            if state[ON_TABLE] != parent[ON_TABLE]:  # What a finished run uncovers was not priced.
                nodes[kept, COST] = cost_of(state, prices)
                won = kept if won < 0 and is_won(state) else won
            crowds[place] += 1
            kept += 1
            if kept == len(states):
                break
    return kept, won


@compiled
def cheapest_fill(state: Array, prices: Prices, children: Array, scratch: Array) -> int:
    """DEAL if none is needed. Else ten cards lie in nine columns or fewer, so there is one."""
    if may_deal(state):
        return DEAL
    best = 0
    for child in range(list_children(state, 0, 0, True, prices, children, scratch)):
        if children[child, COST] < children[best, COST]:
            best = child
    return wide(children[best, MOVE])


@compiled
def deal_to_best(
    stage: Array,
    order: Array,
    first: int,
    roots: Array,
    states: Array,
    nodes: Array,
    prices: Prices,
    next_prices: Prices,
    crowds: Array,
    share: int,
    children: Array,
    scratch: Array,
) -> int:
    """`stage` is the nodes from number `first` on, and begins with those of `roots`.

    Only the last depth's positions are at hand, so each is played anew from its root.
    """
    kept, line = 0, scratch[1]
    for end in order:
        place = place_of(crowds, wide(stage[end, KIND]))
        if crowds[place] >= share:
            continue
        crowds[place] += 1
        node, length, state = end, 0, states[kept]
        while node >= len(roots):
            line[length], node, length = stage[node, MOVE], stage[node, PARENT] - first, length + 1
        copy(roots[node], state)
        while True:
            length -= 1
            move = line[length] if length >= 0 else cheapest_fill(state, prices, children, scratch)
            if move == DEAL:
                break
            move_run(state, move)
        deal_row(state)
        nodes[kept, COST], nodes[kept, PARENT] = cost_of(state, next_prices), first + end
        nodes[kept, MOVE], nodes[kept, KIND] = DEAL, stage[end, KIND] & ~15
        kept += 1
        if kept == len(states):
            break
    return kept


def cheapest_first(costs: Array) -> Array:
    """A stable sort leaves no tie to the machine, and on 16 bits it takes linear time."""
    narrow: Array = np.minimum(costs - costs.min(), 0xFFFF).astype(np.uint16)
    return narrow.argsort(kind="stable")


class Stages:
    def __init__(self, start: Array, aim: Aim, width: int, deadline: float) -> None:
        self.start, self.aim, self.width, self.deadline = start, aim, min(width, WIDEST), deadline
        self.share = 2 + math.isqrt(self.width) // 10
        most_nodes = (int(start[ROWS]) + 2) * (LONGEST_STAGE + 1) * self.width
        self.nodes, self.used = np.empty((min(most_nodes, MOST_NODES), 4), np.int32), 1
        self.nodes[0] = cost_of(start, prices_for(aim, int(start[ROWS]))), 0, DEAL, 0
        self.children = np.empty((CHILDREN_EACH * self.width + MOST_CHILDREN, 4), np.int32)
        self.layers = np.empty((2, self.width, WORDS), np.uint16)
        self.scratch = np.empty((2, LONGEST_STAGE), np.int64)
        self.crowds = np.empty(8 << self.width.bit_length(), np.uint16)
        self.won: int | None = None

    def win(self, longest: int) -> list[int] | None:
        """No move is tried once `longest` are made, though rows are still dealt."""
        roots = self.start[None]
        for rows in range(int(self.start[ROWS]), -1, -1):
            first = self.used - len(roots)
            self._explore(roots, rows, longest)
            if rows:
                roots = self._deal(roots, rows, first)
        return None if self.won is None else self._line_to(self.won)

    def _room(self) -> int:
        """For the next depth. It narrows as the nodes run out, and leaves 29: one for each row, and more."""
        return min(self.width, (len(self.nodes) - self.used) // 30)

    def _explore(self, states: Array, rows: int, longest: int) -> None:
        prices, seen = prices_for(self.aim, rows), new_table(20 * self.width)
        record, record_depth = np.inf, 0
        for depth in range(LONGEST_STAGE):
            if time.monotonic() > self.deadline:
                raise OutOfTime
            first = self.used - len(states)
            total = list_all_children(
                states, self.nodes[first:], longest, False, prices, self.children, self.scratch
            )
            layer, nodes = self.layers[depth % 2, : self._room()], self.nodes[self.used :]
            if not total or not len(layer):
                return
            self.crowds.fill(0)
            order = cheapest_first(self.children[:total, COST])
            kept, won = keep_best(
                self.children, order, states, first, layer, nodes, prices, seen, self.crowds, self.share
            )
            if won >= 0:  # Its root may have taken more moves than another, so a shorter win may follow.
                self.won, longest = self.used + won, int(layer[won, MADE]) - 1
            states, self.used = layer[:kept], self.used + kept
            if not kept:
                return
            # The last stage has to reach a win, however many moves that takes.
            cost = int(nodes[0, COST]) - (0 if rows else prices.move * depth)
            if cost < record:
                record, record_depth = cost, depth
            elif depth - record_depth >= (self.aim.patience if rows else LAST_PATIENCE):
                return

    def _deal(self, roots: Array, rows: int, first: int) -> Array:
        prices, stage = prices_for(self.aim, rows), self.nodes[first : self.used]
        order = cheapest_first(stage[:, COST] + prices.filling[stage[:, KIND] & 15])
        states = np.empty((max(1, self._room()), WORDS), np.uint16)
        self.crowds.fill(0)
        into = (states, self.nodes[self.used :], prices, prices_for(self.aim, rows - 1))
        kept = deal_to_best(
            stage, order, first, roots, *into, self.crowds, self.share, self.children, self.scratch
        )
        self.used += kept
        return states[:kept]

    def _line_to(self, node: int) -> list[int]:
        """With the moves that fill empty columns before each row, which have no nodes."""
        moves, line, state = [], [], self.start.copy()
        while node:
            moves.append(int(self.nodes[node, MOVE]))
            node = int(self.nodes[node, PARENT])
        for move in reversed(moves):
            if move == DEAL:
                prices = prices_for(self.aim, int(state[ROWS]))
                while (fill := cheapest_fill(state, prices, self.children, self.scratch)) != DEAL:
                    move_run(state, fill)
                    line.append(fill)
                deal_row(state)
            else:
                move_run(state, move)
            line.append(move)
        return line
