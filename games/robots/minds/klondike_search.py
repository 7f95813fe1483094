"""The ways from a position to the next unseen card. Positions and moves are those of Klondike's kernel.

A *world* says where every card lies, but the search stops short of each unseen one, so it does not peek.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from games.solver.card_sets import DECK, count, taking_any, twins
from games.solver.compiled import Array, compiled, mixed, wide
from games.solver.kernels.klondike import (
    BENEATH,
    MOST_MOVES,
    REDEALS_SHIFT,
    SEATED,
    TURNING,
    UNCOVERED,
    UNUSED,
    UP,
    list_moves,
    still_unused,
    with_a_seat,
)
from games.solver.kernels.klondike_lines import RISES

# The words of a node, after the kernel's. IN_STOCK includes the waste. DECLINED holds the cards that could
# have been moved off an unseen one earlier in the line: whoever moves them at all may as well look first.
IN_STOCK, UNSEEN, DECLINED, PARENT, MOVE, DEPTH, VALUE, WORDS = range(TURNING + 1, TURNING + 9)
# The rows of a world, after BENEATH: how many cards a card was dealt on, and those before it in the stock.
HEIGHT, EARLIER, ROWS = range(BENEATH + 1, BENEATH + 4)
# The move that turns the stock to its next unseen card.
LOOK = 63
EVERY_THIRD = 0x1249249249249249


class Effort(NamedTuple):
    """In nodes: tried by breadth before going deep, tried once an end has been found, and kept in all."""

    breadth: int
    patience: int
    room: int


class Search(NamedTuple):
    """It starts from `nodes[0]`, and each of the `ends` is about to show a card."""

    draw: int
    # Whether the redeals cannot run out.
    endless: bool
    effort: Effort
    nodes: Array
    ends: Array
    moves: Array
    # The last word counts the searches. It goes into each key, so that the table never needs clearing.
    seen: Array

    @classmethod
    def of(cls, effort: Effort, draw: int, *, endless: bool) -> "Search":
        nodes, ends = np.empty((2, effort.room + MOST_MOVES + 1, WORDS), np.int64)
        seen = np.zeros((2 << effort.room.bit_length()) + 1, np.uint64)
        return cls(draw, endless, effort, nodes, ends, np.empty(MOST_MOVES + 1, np.int64), seen)


@compiled
def copy_node(source: Array, target: Array) -> None:
    for word in range(WORDS):
        target[word] = source[word]


@compiled
def waste_with(card: int, stock: int, world: Array) -> int:
    """The size of the waste when this card is on top."""
    return count(stock & world[EARLIER, card]) + 1


@compiled
def sizes_by(draw: int) -> int:
    return -1 if draw == 1 else EVERY_THIRD


@compiled
def wastes_ahead(node: Array, draw: int) -> int:
    """As bits, the sizes that the waste takes in the rest of this pass."""
    return wide(sizes_by(draw) << (node[TURNING] & 255) | 1 << count(node[IN_STOCK]))


@compiled
def wastes_in_reach(node: Array, draw: int) -> int:
    """No redeal is counted on while the stock has an unseen card, since that would be shown first."""
    may_redeal = node[TURNING] >> REDEALS_SHIFT and not node[IN_STOCK] & node[UNSEEN]
    return wastes_ahead(node, draw) | (sizes_by(draw) if may_redeal else 0)


@compiled
def on_top_at(wastes: int, wanted: int, node: Array, world: Array) -> int:
    """The wanted cards that have been seen, and are on top at one of these sizes of the waste."""
    wanted &= node[IN_STOCK] & ~node[UNSEEN]
    if wastes == -1:
        return wide(wanted)
    reached = 0
    while wanted:
        card = trailing_zeros(wanted)
        wanted &= wanted - 1
        reached |= (wastes >> waste_with(card, node[IN_STOCK], world) & 1) << card
    return reached


@compiled
def turning_after(node: Array, card: int, world: Array, draw: int, endless: bool) -> int:
    waste, redeals = waste_with(card, node[IN_STOCK], world) - 1, node[TURNING] >> REDEALS_SHIFT
    if not endless:
        redeals -= ~wastes_ahead(node, draw) >> waste + 1 & 1
    elif (sizes_by(draw) | 1 << count(node[IN_STOCK]) - 1) >> waste & 1:
        waste = 0  # The same cards are within reach from there.
    return wide(waste | redeals << REDEALS_SHIFT)


@compiled
def make_move(node: Array, move: int, child: Array, world: Array, draw: int, endless: bool) -> None:
    """An unseen card stays unseen, and is no place, until `show`."""
    copy_node(node, child)
    child[MOVE], child[DEPTH] = move, node[DEPTH] + 1
    if move == LOOK:
        known = count(node[IN_STOCK] & ~node[UNSEEN])
        child[TURNING] = node[TURNING] & ~255 | trailing_zeros(wastes_ahead(node, draw) & -2 << known)
        return
    card, seated, up = move & ~RISES, node[SEATED], node[UP]
    bit = 1 << card
    if move & RISES:
        child[SEATED], child[UP], child[UNUSED] = seated & ~bit, up | bit, 0
    else:
        child[SEATED], child[UP] = seated | bit, up & ~bit
        supplies = up | node[IN_STOCK] if endless and draw == 1 else up
        places = (node[UNCOVERED] | seated) & DECK & ~up
        child[UNUSED] = still_unused(node[UNUSED], card, places, seated) | bit & supplies
    if node[IN_STOCK] & bit:
        child[IN_STOCK], child[TURNING] = (
            node[IN_STOCK] ^ bit,
            turning_after(node, card, world, draw, endless),
        )
    elif world[BENEATH, card] >= 0:
        child[UNCOVERED] |= 1 << world[BENEATH, card] & ~node[UNSEEN]


@compiled
def shows_a_card(move: int, unseen: int, world: Array) -> int:
    """1 or 0. A card from the stock lies on -1, which names a bit that no card has."""
    return wide(unseen >> (world[BENEATH, move & ~RISES] & 63) & 1)


@compiled
def show(end: Array, world: Array) -> None:
    """Turns up what the move to this end uncovered."""
    if end[MOVE] == LOOK:
        cards = end[IN_STOCK] & end[UNSEEN]
        while cards:
            card = trailing_zeros(cards)
            cards &= cards - 1
            if waste_with(card, end[IN_STOCK], world) <= end[TURNING] & 255:
                end[UNSEEN] ^= 1 << card
    else:
        bit = 1 << world[BENEATH, end[MOVE] & ~RISES]
        end[UNCOVERED], end[UNSEEN] = end[UNCOVERED] | bit, end[UNSEEN] & ~bit


@compiled
def is_first_visit(node: Array, seen: Array) -> bool:
    key = mixed(np.uint64(node[SEATED]) + (seen[-1] << np.uint64(52)) + (seen[-1] >> np.uint64(12)))
    key = mixed(mixed(key + np.uint64(node[UP])) + np.uint64(node[UNUSED] * 65537 + node[TURNING]))
    slot = wide(key) & len(seen) - 2
    is_first, seen[slot] = seen[slot] != key, key
    return bool(is_first)


@compiled
def idle_supplies(node: Array, places: int, fits: int, reserve: int) -> int:
    """The supplies that no card waits for, nor waits for by way of other supplies."""
    up = node[UP]
    supplies, waiting = (
        up | reserve,
        (places & ~node[SEATED] | node[IN_STOCK] & ~reserve) & ~(fits | node[UNSEEN]),
    )
    # A card that is about to go up may need its twin, for the run on it to step over to.
    wanted = (taking_any(waiting) | twins((up << 4 | up << 8) & places)) & supplies
    while wanted:
        supplies &= ~wanted
        wanted = taking_any(wanted & ~fits) & supplies
    return wide(supplies)


@compiled
def explore(search: Search, world: Array) -> tuple[int, int]:
    """How many nodes and ends it filled. With nothing unseen, it counts a sure win as its only end."""
    draw, endless, (breadth, patience, room), nodes, ends, moves, seen = search
    seen[-1] += np.uint64(1)
    nodes[0, DECLINED] = nodes[0, DEPTH] = 0
    is_first_visit(nodes[0], seen)
    unseen, at, filled, found = nodes[0, UNSEEN], 0, 1, 0
    while at < filled and patience >= 0 and max(filled, found) <= room:
        node, is_deep = nodes[at], at >= breadth and not found
        if is_deep:  # The newest node jumps the queue.
            for word in range(WORDS):
                node[word], nodes[filled - 1, word] = nodes[filled - 1, word], node[word]
        seated, reserve = node[SEATED], node[IN_STOCK] if endless and draw == 1 else 0
        if not unseen and (node[UNCOVERED] | seated | node[UP] | reserve) & DECK == DECK:
            return filled, 1
        places = (node[UNCOVERED] | seated) & DECK & ~node[UP]
        fits = with_a_seat(places, seated, node[UNCOVERED])
        reached = on_top_at(wastes_in_reach(node, draw), node[UP] << 4 | 15 | fits, node, world)
        total = list_moves(node, world, reached, reached & reserve, seated if is_deep else 0, moves)
        idle, showing = idle_supplies(node, places, fits, reserve), 0
        for index in range(total):
            showing |= shows_a_card(moves[index], unseen, world) << (moves[index] & ~RISES)
        if node[IN_STOCK] & unseen and not node[UNUSED]:
            moves[total], total, showing = LOOK, total + 1, showing | 1 << LOOK
        for index in range(total - 1, -1, -1):
            card = moves[index] & ~RISES
            if (node[DECLINED] | (0 if moves[index] & RISES else idle)) >> card & 1:
                continue
            is_end = showing >> card & 1
            child = ends[found] if is_end else nodes[filled]
            make_move(node, moves[index], child, world, draw, endless)
            child[PARENT], child[DECLINED] = at, node[DECLINED] | showing & DECK
            if is_first_visit(child, seen):
                found, filled = found + is_end, filled + 1 - is_end
        at, patience = at + 1, patience - (found > 0)
    return filled, found
