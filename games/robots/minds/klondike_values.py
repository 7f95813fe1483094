"""How good a position looks just before it shows a card.

A *head* is a face-up card that still lies where it was dealt. A card is *crowded* if its twin is seated and
no seat is left for it. It can move *soon* if a few cards from the stock would make way.
"""

from numba.cpython.unsafe.numbers import trailing_zeros

from games.robots.minds.klondike_search import (
    DEPTH,
    HEIGHT,
    IN_STOCK,
    LOOK,
    MOVE,
    UNSEEN,
    VALUE,
    on_top_at,
    sizes_by,
    waste_with,
    wastes_in_reach,
)
from games.solver.card_sets import DECK, KINGS, count, fitting_any, twins
from games.solver.compiled import Array, compiled
from games.solver.kernels.klondike import REDEALS_SHIFT, SEATED, TURNING, UNCOVERED, UP, with_a_seat
from games.solver.kernels.klondike_lines import RISES

LOW = (1 << 16) - 1  # Aces to fours.


@compiled
def cards_under(heads: int, world: Array) -> int:
    total = 0
    while heads:
        total, heads = total + world[HEIGHT, trailing_zeros(heads)], heads & heads - 1
    return total


@compiled
def stock_in_reach(end: Array, playable: int, world: Array, draw: int) -> tuple[int, int, int]:
    """The cards in reach, those that are once one has been played, and the playable ones of a fresh pass."""
    stock, wastes = end[IN_STOCK], wastes_in_reach(end, draw)
    reached = on_top_at(wastes, stock, end, world)
    keys = reached & playable if draw > 1 else 0
    lasting = on_top_at(sizes_by(draw) | 1 << count(stock), keys, end, world)
    while keys:
        wastes |= sizes_by(draw) << waste_with(trailing_zeros(keys), stock, world) - 1
        keys &= keys - 1
    return reached, on_top_at(wastes, stock, end, world), lasting


@compiled
def features_of(end: Array, world: Array, draw: int) -> tuple[int, ...]:
    """In the order of `klondike_weights`, which names them."""
    seated, up, uncovered, stock = end[SEATED], end[UP], end[UNCOVERED], end[IN_STOCK]
    places = (uncovered | seated) & DECK & ~up
    seen_stock = stock & ~end[UNSEEN]  # Nobody knows which of the unseen cards are in the stock.
    hidden, heads = DECK & ~(places | up | seen_stock), places & ~seated
    fits, ready = with_a_seat(places, seated, uncovered), (up << 4 | 15) & ~up
    reached, near, lasting = stock_in_reach(end, fits | ready, world, draw)
    soon_fits, soon_ready = fits, ready
    for _ in range(3):
        soon_fits |= fitting_any(soon_fits & near)
        soon_ready |= (soon_ready & (near | seated)) << 4
    now, soon = fits | ready, soon_fits | soon_ready
    crowded = twins(seated) & ~fits
    height = 0 if end[MOVE] == LOOK else world[HEIGHT, end[MOVE] & ~RISES]
    freed = cards_under(heads & soon, world)
    return (
        height,
        height * count(hidden) // 8,
        end[DEPTH],
        count(up),
        count(uncovered >> 52) - count(seated & KINGS),
        count(hidden & crowded),
        count(hidden & crowded & LOW),
        count(seen_stock & crowded),
        count(hidden & fitting_any(seen_stock & crowded)),
        cards_under(heads & crowded, world),
        cards_under(heads & crowded & ~soon, world),
        cards_under(heads & now, world),
        freed,
        int(freed == 0),
        count(heads & soon),
        count(hidden & soon),
        count(stock),
        count(stock) ** 2 // 16,
        count(stock) * count(hidden) // 16,
        count(stock) * min(end[TURNING] >> REDEALS_SHIFT, 4) // 4,
        end[TURNING] & 255,
        count(reached),
        min(count(reached & now), 1),
        min(count(reached & now), 2),
        min(count(lasting), 2),
        count(near),
        count(seen_stock & ~near & ready),
    )


@compiled
def rate(ends: Array, world: Array, draw: int, weights: Array) -> None:
    for end in ends:
        end[VALUE] = 0
        for index, feature in enumerate(features_of(end, world, draw)):
            end[VALUE] += weights[index] * feature
