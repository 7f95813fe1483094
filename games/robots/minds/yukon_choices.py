"""Which way to turn a card is best, by its looks and by playing it out in many worlds."""

import numpy as np

from games.robots.minds.yukon_playouts import Scratch, play_out
from games.robots.minds.yukon_sketch import loose_in, sketch_of
from games.robots.minds.yukon_turns import Tree
from games.robots.minds.yukon_values import WEIGHTS, bases_in, value_of
from games.robots.worlds import orders, unseen_cards
from games.rules.memory import Knowledge
from games.solver.card_sets import code_of
from games.solver.compiled import Array, compiled
from games.solver.kernels.yukon import BOUNDS

# What is noted of a way: its row in the tree, its value, and then what it commits a player to. That is the
# cards that it moves for good, those that it sends up, and those that it tangles.
ROW, VALUE, GONE, UP, TANGLED, NOTES = range(6)
MOST_WAYS = 200
# The best-looking ways are played out in rounds of worlds, and those that fall clearly behind are dropped.
RIVALS, ROUND, MOST_WORLDS, PLAYOUTS = 12, 64, 1280, 4500
# A value counts as some wins, and is as uncertain as some worlds in which only one of two ways wins.
VALUE_OF_A_WIN, DISPUTES_IN_A_VALUE = 12, 12
CLEAR = 1.5  # Standard errors.


@compiled
def note_ways(tree: Tree, turns: int, scratch: Scratch, weights: Array, ways: Array) -> int:
    """Leaves out a way that only adds to a shorter one, since the rest can wait until the card is seen."""
    lying, total = scratch.lying, 0
    tangled_before = sketch_of(tree.positions[0], lying).tangled
    for row in tree.turns[:turns]:
        sketch = sketch_of(tree.positions[row], lying)
        gone, tangled = ~loose_in(sketch), sketch.tangled & ~tangled_before
        is_needed = total < len(ways)
        for way in ways[:total]:
            is_needed &= way[GONE] & ~gone | way[UP] & ~sketch.up | way[TANGLED] & ~tangled != 0
        if is_needed:
            way, total = ways[total], total + 1
            way[ROW], way[GONE], way[UP], way[TANGLED] = row, gone, sketch.up, tangled
            way[VALUE] = value_of(sketch, bases_in(sketch, lying), lying, scratch.counts, weights)
    return total


def ranked_ways(tree: Tree, turns: int) -> Array:
    """The best-looking first."""
    ways = np.empty((MOST_WAYS, NOTES), np.int64)
    total = note_ways(tree, turns, Scratch.new(), WEIGHTS, ways)
    return ways[np.argsort(-ways[:total, VALUE], kind="stable")]


def faces_in(known: Knowledge, worlds: Array) -> Array:
    """For each of these `orders`: what each card of the first `imagined` game is in that world."""
    unseen = np.array([code_of(card) for card in unseen_cards(known)], np.uint8)
    faces = np.tile(np.arange(52, dtype=np.uint8), (len(worlds), 1))
    faces[:, unseen[orders(known, 1)[0]]] = unseen[worlds]
    return faces


def wins_from(state: Array, faces: Array) -> Array:
    starts, wins = np.tile(state, (len(faces), 1)), np.empty(len(faces), np.bool_)
    starts[:, :BOUNDS] = faces[:, state[:BOUNDS]]
    play_out(starts, Scratch.new(), WEIGHTS, wins)
    return wins


def best_turn(known: Knowledge, tree: Tree, turns: int) -> int:
    """Its row. The values keep noise alone from deciding."""
    # Backwards, so that a review does not judge the choice in the very worlds that made it.
    faces = faces_in(known, orders(known, MOST_WORLDS)[:, ::-1])
    rivals, spent = ranked_ways(tree, turns)[:RIVALS], 0
    wins = np.empty((len(rivals), 0), np.bool_)
    for first in range(0, MOST_WORLDS, ROUND):
        if len(rivals) == 1 or spent >= PLAYOUTS:
            break
        played = [wins_from(tree.positions[row], faces[first : first + ROUND]) for row in rivals[:, ROW]]
        wins, spent = np.hstack([wins, played]), spent + ROUND * len(rivals)
        totals = VALUE_OF_A_WIN * wins.sum(axis=1) + rivals[:, VALUE]
        order = np.argsort(-totals, kind="stable")
        behind, disputed = (totals.max() - totals) / VALUE_OF_A_WIN, (wins != wins[order[0]]).sum(axis=1)
        variance = disputed + np.minimum(3 * disputed, DISPUTES_IN_A_VALUE)
        kept = order[(behind * behind < CLEAR * CLEAR * variance)[order] | (order == order[0])]
        rivals, wins = rivals[kept], wins[kept]
    return int(rivals[0, ROW])
