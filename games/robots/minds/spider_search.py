"""A best-first search of the cards in sight, up to the next card that is turned or the next row.

It looks past a turned card, as one that is of no use, to see what else could still be done.
"""

from typing import NamedTuple

import numpy as np

from games.robots.minds.spider_judgement import Judgement, column_cost, shows_blank, stopping_cost
from games.rules.spider import COLUMNS
from games.solver.compiled import Array, compiled, is_new, new_table, wide
from games.solver.kernels.spider_positions import (
    BLANK,
    FACE_SHIFT,
    ON_TABLE,
    TOPS,
    WORDS,
    copy,
    is_won,
    move_run,
)
from games.solver.kernels.spider_prices import cost_of
from games.solver.kernels.spider_stages import (
    COST,
    KIND,
    MOST_CHILDREN,
    MOVE,
    PARENT,
    list_children,
    place_of,
    rough_key,
)

# A node has the solver's four fields, then the whole cost of stopping there, the node on the way to it at
# which a plan would end, and each column's own cost.
STOP, END, SHAPES = 4, 5, 6
CHILDREN_EACH = 12
WIN = -10_000


class Tree(NamedTuple):
    """The room for a search. Row 0 is the root, and `queue` is a heap of the children not yet tried."""

    states: Array
    nodes: Array
    children: Array
    queue: Array
    seen: Array
    crowds: Array
    scratch: Array

    @classmethod
    def with_room_for(cls, positions: int) -> "Tree":
        children = CHILDREN_EACH * positions + MOST_CHILDREN
        return cls(
            np.empty((positions, WORDS), np.uint16),
            np.empty((positions, SHAPES + COLUMNS), np.int32),
            np.empty((children, 4), np.int32),
            np.empty(children, np.int64),
            new_table(positions),
            np.empty(4 << positions.bit_length(), np.int32),
            np.zeros((1, BLANK + 2), np.int64),
        )

    def moves_to(self, node: int) -> list[int]:
        moves = []
        while node:
            moves.append(int(self.nodes[node, MOVE]))
            node = self.nodes[node, PARENT]
        return moves[::-1]


@compiled
def push(queue: Array, size: int, entry: int) -> None:
    while size and queue[(size - 1) >> 1] > entry:
        queue[size], size = queue[(size - 1) >> 1], (size - 1) >> 1
    queue[size] = entry


@compiled
def pop(queue: Array, size: int) -> int:
    """`size` is what will be left."""
    least, last, place = queue[0], queue[size], 1
    while place < size:
        place += queue[place + 1] < queue[place]
        if queue[place] >= last:
            break
        queue[(place - 1) >> 1], place = queue[place], 2 * place + 1
    queue[(place - 1) >> 1] = last
    return wide(least)


@compiled
def add_node(tree: Tree, node: int, child: Array, judgement: Judgement) -> None:
    state, fields, parent, move = tree.states[node], tree.nodes[node], child[PARENT], wide(child[MOVE])
    copy(tree.states[parent], state)
    move_run(state, move)
    for field in range(4):
        fields[field] = child[field]
    fields[END] = tree.nodes[parent, END] if shows_blank(tree.states[parent]) else node
    for column in range(COLUMNS):
        fields[SHAPES + column] = tree.nodes[parent, SHAPES + column]
    for column in (move & 15, move >> 4 & 15):
        fields[SHAPES + column] = column_cost(state, column, judgement.taste)
    if state[ON_TABLE] != tree.states[parent, ON_TABLE]:  # What a finished run uncovers was not priced.
        fields[COST] = cost_of(state, judgement.prices)


@compiled
def search(tree: Tree, root: Array, judgement: Judgement) -> tuple[int, bool]:
    """Returns the best node to stop at, and whether it ran out of moves."""
    states, nodes, children, queue, seen, crowds, scratch = tree
    prices, taste = judgement
    seen[:], crowds[:] = 0, 0
    copy(root, states[0])
    nodes[0, COST], nodes[0, KIND], nodes[0, END] = cost_of(root, prices), 0, 0
    for column in range(COLUMNS):
        nodes[0, SHAPES + column] = column_cost(root, column, taste)
    best = node = listed = waiting = 0
    while True:
        state, shape = states[node], 0
        for column in range(COLUMNS):
            shape += nodes[node, SHAPES + column]
        cost, end = wide(nodes[node, COST]), nodes[node, END]
        stop = cost + shape + (WIN if is_won(state) else stopping_cost(state, taste))
        if end != node:  # The turned card may change the rest of the plan.
            stop = nodes[end, STOP] + (stop - nodes[end, STOP]) * taste.foresight // 16
        nodes[node, STOP] = stop
        if nodes[node, STOP] < nodes[best, STOP]:
            best = node
        if node + 1 == len(nodes) or is_won(state):
            return nodes[best, END], False
        if listed + MOST_CHILDREN <= len(children):
            for _ in range(list_children(state, cost, node, False, prices, children[listed:], scratch)):
                delay = taste.crowding * crowds[place_of(crowds, wide(children[listed, KIND]))] // 4
                if state[TOPS + (children[listed, MOVE] & 15)] >> FACE_SHIFT != BLANK:
                    push(queue, waiting, (children[listed, COST] + shape + delay) << 32 | listed)
                    waiting += 1
                listed += 1
        while True:
            if not waiting:
                return nodes[best, END], listed + MOST_CHILDREN <= len(children)
            waiting -= 1
            child = children[pop(queue, waiting) & 0xFFFFFFFF]
            if is_new(seen, rough_key(states[child[PARENT]], wide(child[MOVE]), wide(child[KIND]))):
                break
        node += 1
        crowds[place_of(crowds, wide(child[KIND]))] += 1
        add_node(tree, node, child, judgement)
