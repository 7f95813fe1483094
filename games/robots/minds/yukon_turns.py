"""The ways to turn a card in Yukon, move by move.

A move is an *aside* if its card could have moved before the last move too. Few ways need one, and a move
that is not needed is better kept until more is known.
"""

from typing import NamedTuple

import numpy as np

from games.solver.card_sets import fitting
from games.solver.compiled import Array, compiled, is_new, new_table, wide
from games.solver.kernels.yukon import (
    BOUNDS,
    COLUMNS,
    DOWN,
    MOST_MOVES,
    SIZE,
    apply,
    is_safe,
    key_of,
    list_moves,
)

# What is noted of a position: the row and the move that led to it, the asides on the way, and
# the cards that could go to a column and up before that move.
PARENT, MOVE, SPENT, COULD_MOVE, COULD_RISE, NOTES = range(6)
# Trading a seat for its twin is of use only for what it allows, so an aside after it counts as so many.
AFTER_SHUTTLE = 8


class Tree(NamedTuple):
    """Positions from row 0 on. `turns` lists the rows where a card is about to be turned."""

    positions: Array
    notes: Array
    turns: Array
    seen: Array
    moves: Array

    @classmethod
    def with_room_for(cls, rows: int) -> "Tree":
        notes, turns, moves = (np.empty(shape, np.int64) for shape in ((rows, NOTES), rows, MOST_MOVES))
        return cls(np.empty((rows, SIZE), np.uint8), notes, turns, new_table(rows), moves)

    def line_to(self, row: int) -> list[int]:
        line = []
        while row:
            line.append(self.notes.item(row, MOVE))
            row = self.notes.item(row, PARENT)
        return line[::-1]


@compiled
def lead_of(state: Array, move: int) -> int:
    """Where the lowest of the cards that move lies."""
    return wide(state[BOUNDS + (move & 15) + 1]) - (move >> 8)


@compiled
def is_shuttle(state: Array, move: int) -> bool:
    lead, source = lead_of(state, move), move & 15
    if move >> 4 & 15 >= COLUMNS or lead <= state[BOUNDS + source] + state[DOWN + source]:
        return False
    return bool(fitting(wide(state[lead - 1])) >> state[lead] & 1)


@compiled
def is_turning(state: Array, column: int) -> bool:
    return bool(0 < state[DOWN + column] == state[BOUNDS + column + 1] - state[BOUNDS + column])


@compiled
def grow(tree: Tree, asides: int) -> tuple[int, int]:
    """Breadth first from row 0, and never past a turn. Returns the number of rows and of turns."""
    positions, notes, moves, seen = tree.positions, tree.notes, tree.moves, tree.seen
    for slot in range(len(seen)):
        seen[slot] = 0
    for note in range(NOTES):
        notes[0, note] = 0
    is_new(seen, key_of(positions[0]))
    row, filled, turns = -1, 1, 0
    while row + 1 < filled:
        row += 1
        state, last = positions[row], notes[row, MOVE]
        if is_turning(state, last & 15):
            continue
        total, can_move, can_rise, forced = list_moves(state, moves), 0, 0, False
        for index in range(total):
            card = 1 << state[lead_of(state, moves[index])]
            if is_safe(state, moves[index]):
                moves[0], total, forced = moves[index], 1, True
                can_move, can_rise = notes[row, COULD_MOVE], notes[row, COULD_RISE]
                break
            if moves[index] >> 4 & 15 < COLUMNS:
                can_move |= card
            else:
                can_rise |= card
        price = AFTER_SHUTTLE if row and is_shuttle(positions[notes[row, PARENT]], last) else 1
        for move in moves[:total]:
            could = notes[row, COULD_MOVE if move >> 4 & 15 < COLUMNS else COULD_RISE]
            spent = notes[row, SPENT] + (0 if forced else price * (could >> state[lead_of(state, move)] & 1))
            if spent > asides:
                continue
            if filled == len(positions):
                return filled, turns
            child, source = positions[filled], move & 15
            apply(state, move, child)
            child[DOWN + source] = state[DOWN + source]  # The card is not shown before the choice is made.
            if is_new(seen, key_of(child)):
                noted = notes[filled]
                noted[PARENT], noted[MOVE] = row, move
                noted[SPENT], noted[COULD_MOVE], noted[COULD_RISE] = spent, can_move, can_rise
                if is_turning(child, source):
                    tree.turns[turns], turns = filled, turns + 1
                filled += 1
    return filled, turns
