"""Sketches played to the end, always by the best-looking way to turn a card."""

from typing import NamedTuple

import numpy as np

from games.robots.minds.yukon_sketch import (
    BENEATH,
    ROWS,
    Sketch,
    after,
    both,
    free_to_rise,
    held_back,
    loose_in,
    places_in,
    sketch_of,
    turned,
    with_room,
)
from games.robots.minds.yukon_values import WEIGHTS, bases_in, value_of
from games.solver.card_sets import DECK, KINGS, fitting_any, is_deadlocked, taking_any, twins
from games.solver.compiled import Array, compiled, is_new, mixed, new_table

# A row of the search: three sets of its sketch, and the cards that could sit and rise a move earlier.
UNCOVERED, SEATED, UP, COULD_SIT, COULD_RISE, NOTES = range(6)
POSITIONS = 500


class Scratch(NamedTuple):
    """Room to work in, since compiled code cannot allocate."""

    lying: Array
    rows: Array
    turns: Array
    seen: Array
    counts: Array

    @classmethod
    def new(cls) -> "Scratch":
        shapes = (ROWS, 52), (POSITIONS, NOTES), POSITIONS, len(WEIGHTS)
        lying, rows, turns, counts = (np.empty(shape, np.int64) for shape in shapes)
        return cls(lying, rows, turns, new_table(POSITIONS), counts)


@compiled
def sketch_at(root: Sketch, row: Array) -> Sketch:
    return Sketch(root.down, row[UNCOVERED], row[SEATED], row[UP], root.tangled)


@compiled
def harmless(sketch: Sketch) -> int:
    """The cards that take no seat from their twin, and sit on no card that a foundation wants."""
    places = places_in(sketch)
    uncontested = twins(sketch.seated | sketch.up) | fitting_any(both(places))
    return uncontested & ~KINGS & ~fitting_any(places & (sketch.up << 4 | 15))


@compiled
def find_turns(root: Sketch, tidies: bool, scratch: Scratch) -> int:
    """Breadth first. Lists in `turns` the rows where a card is about to be turned, and returns their number.

    Each move must be one that the last allowed. If it `tidies` any will do, but the harmless ones come first.
    """
    lying, rows, seen = scratch.lying, scratch.rows, scratch.seen
    for slot in range(len(seen)):
        seen[slot] = 0
    rows[0, UNCOVERED], rows[0, SEATED], rows[0, UP] = root.uncovered, root.seated, root.up
    rows[0, COULD_SIT] = rows[0, COULD_RISE] = 0
    done, filled, turns = 0, 1, 0
    while done < filled:
        row, done = rows[done], done + 1
        sketch = sketch_at(root, row)
        if sketch.down & sketch.uncovered:
            continue
        can_sit, can_rise = loose_in(sketch) & with_room(sketch), free_to_rise(sketch)
        can_sit &= ~held_back(sketch, can_sit, lying)
        safe = can_rise & ~taking_any(sketch.down | loose_in(sketch))
        if safe:
            sitting, rising, can_sit, can_rise = 0, safe & -safe, row[COULD_SIT], row[COULD_RISE]
        elif tidies:
            easy = can_sit & harmless(sketch)
            sitting, rising = (easy & -easy, 0) if easy else (can_sit, can_rise)
        else:
            sitting, rising = can_sit & ~row[COULD_SIT], can_rise & ~row[COULD_RISE]
        while sitting | rising:
            sits = sitting & -sitting
            rises = 0 if sits else rising & -rising
            sitting, rising = sitting ^ sits, rising ^ rises
            child = after(sketch, sits, rises, lying)
            if is_new(seen, mixed(mixed(np.uint64(child.seated + 1)) + np.uint64(child.up))):
                if filled == POSITIONS:
                    return turns
                new = rows[filled]
                new[UNCOVERED], new[SEATED], new[UP] = child.uncovered, child.seated, child.up
                new[COULD_SIT], new[COULD_RISE] = can_sit, can_rise
                if child.down & child.uncovered:
                    scratch.turns[turns], turns = filled, turns + 1
                filled += 1
    return turns


@compiled
def is_won_from(sketch: Sketch, scratch: Scratch, weights: Array) -> bool:
    """With every card turned, hardly a game is lost that is not deadlocked."""
    lying = scratch.lying
    while True:
        sketch = turned(sketch, lying)
        down, uncovered, seated, up, _ = sketch
        if not down:
            return not is_deadlocked(DECK & ~up, uncovered, seated, up, 0, 0, lying[BENEATH])
        for tidies in (False, True):
            turns = find_turns(sketch, tidies, scratch)
            if turns:
                break
        if not turns:
            return False
        best = sketch_at(sketch, scratch.rows[scratch.turns[0]])
        if turns > 1:
            bases, most = bases_in(sketch, lying), -1 << 62
            for row in scratch.turns[:turns]:
                child = sketch_at(sketch, scratch.rows[row])
                value = value_of(child, bases, lying, scratch.counts, weights)
                if value > most:
                    best, most = child, value
        sketch = best


@compiled
def play_out(starts: Array, scratch: Scratch, weights: Array, wins: Array) -> None:
    """From positions as the kernel packs them."""
    for game in range(len(starts)):
        wins[game] = is_won_from(sketch_of(starts[game], scratch.lying), scratch, weights)
