"""Whole games by a quick player, who takes the best-looking of the nearest ways to an unseen card."""

from numba.cpython.unsafe.numbers import trailing_zeros

from games.robots.minds.klondike_search import (
    EARLIER,
    HEIGHT,
    IN_STOCK,
    ROWS,
    UNSEEN,
    VALUE,
    Search,
    copy_node,
    explore,
    show,
)
from games.robots.minds.klondike_values import rate
from games.solver.card_sets import count
from games.solver.compiled import Array, compiled
from games.solver.kernels.klondike import BENEATH, UNCOVERED


@compiled
def play_out(search: Search, world: Array, weights: Array) -> tuple[int, int]:
    """The shortfall from `nodes[0]`, and the work. It is 0 for a win, or one more than the cards unseen."""
    work = 0
    while True:
        filled, found = explore(search, world)
        unseen, work = search.nodes[0, UNSEEN], work + filled + 2 * found
        if not found or not unseen:
            return 0 if found else 1 + count(unseen), work
        if found > 1:
            rate(search.ends[:found], world, search.draw, weights)
        best = 0
        for index in range(1, found):
            if search.ends[index, VALUE] > search.ends[best, VALUE]:
                best = index
        show(search.ends[best], world)
        copy_node(search.ends[best], search.nodes[0])


@compiled
def exchanged(cards: int, blanks: int, stand_ins: Array) -> int:
    changed, cards = cards & blanks, cards & ~blanks
    while changed:
        cards |= 1 << stand_ins[trailing_zeros(changed)]
        changed &= changed - 1
    return cards


@compiled
def play_in_worlds(
    search: Search,
    start: Array,
    first: Array,
    layings: Array,
    weights: Array,
    spare: Array,
    shortfalls: Array,
) -> int:
    """Returns the work. `start` is a node of the `first` world, and `layings[0]` that world's unseen cards.

    Each later row of `layings` has the cards that lie in their places in another world.
    """
    world, stand_ins, node = spare[:ROWS], spare[ROWS], search.nodes[0]
    blanks = work = 0
    for card in range(len(stand_ins)):
        stand_ins[card] = card
    for card in layings[0]:
        blanks |= 1 << card
    for number in range(len(shortfalls)):
        for index, card in enumerate(layings[0]):
            stand_ins[card] = layings[number + 1, index]
        for card in range(52):
            beneath, laid = first[BENEATH, card], stand_ins[card]
            world[BENEATH, laid] = stand_ins[beneath] if 0 <= beneath < 52 else beneath
            world[HEIGHT, laid] = first[HEIGHT, card]
            world[EARLIER, laid] = exchanged(first[EARLIER, card], blanks, stand_ins)
        copy_node(start, node)
        for word in UNCOVERED, IN_STOCK, UNSEEN:
            node[word] = exchanged(start[word], blanks, stand_ins)
        shortfalls[number], done = play_out(search, world, weights)
        work += done
    return work
