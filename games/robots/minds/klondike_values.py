"""How good a position looks just before it shows a card."""

from numba.cpython.unsafe.numbers import trailing_zeros

from games.robots.minds.klondike_search import (
    DEPTH,
    HEIGHT,
    IN_STOCK,
    LOOK,
    MOVE,
    on_top_at,
    sizes_by,
    waste_with,
    wastes_in_reach,
)
from games.solver.card_sets import DECK, KINGS, count, fitting_any, taking_any, twins
from games.solver.compiled import Array, compiled
from games.solver.kernels.klondike import REDEALS_SHIFT, SEATED, TURNING, UNCOVERED, UP, with_a_seat
from games.solver.kernels.klondike_lines import RISES

LOW, HIGH = (1 << 16) - 1, DECK >> 36 << 36
FEATURES = 64


@compiled
def describe(end: Array, world: Array, draw: int, f: Array) -> None:
    seated, up, uncovered, stock = end[SEATED], end[UP], end[UNCOVERED], end[IN_STOCK]
    places = (uncovered | seated) & DECK & ~up
    hidden = DECK & ~(places | up | stock)
    wastes = wastes_in_reach(end, draw)
    reached = on_top_at(wastes, stock, end, world)
    fits, ready = with_a_seat(places, seated, uncovered), (up << 4 | 15) & ~up
    keys = reached & (fits | ready) if draw > 1 else 0
    lasting = on_top_at(sizes_by(draw) | 1 << count(stock), keys, end, world)
    while keys:
        wastes |= sizes_by(draw) << waste_with(trailing_zeros(keys), stock, world) - 1
        keys &= keys - 1
    near = on_top_at(wastes, stock, end, world)
    soon_fits, soon_ready = fits, ready
    for _ in range(3):
        soon_fits |= fitting_any(soon_fits & near)
        soon_ready |= (soon_ready & (near | seated)) << 4
    now, soon = fits | ready, soon_fits | soon_ready
    crowded = twins(seated) & ~fits
    orphans = ~(fitting_any(hidden | stock) | fits | KINGS)
    heads = free = freed = stuck = squares = 0
    cards = places & ~seated
    homes = 0
    while cards:
        card = trailing_zeros(cards)
        cards &= cards - 1
        height = world[HEIGHT, card]
        heads |= (height > 0) << card
        homes |= (height == 0) << card
        free += height * (now >> card & 1)
        freed += height * (soon >> card & 1)
        stuck += height * (orphans >> card & 1)
        squares += height * (crowded >> card & 1)
    empty = count(uncovered >> 52) - count(seated & KINGS)
    is_look = end[MOVE] == LOOK
    height = 0 if is_look else world[HEIGHT, end[MOVE] & ~RISES]
    f[0] = height
    f[1] = height == 1
    f[2] = end[DEPTH]
    f[3] = count(up)
    f[4] = count(stock)
    f[5] = count(stock & LOW)
    f[6] = count(stock & HIGH)
    f[7] = count(up & taking_any(hidden))
    f[8] = count(up & taking_any(heads))
    f[9] = count(up & taking_any(stock))
    f[10] = count(hidden & crowded)
    f[11] = count(stock & crowded)
    f[12] = squares
    f[13] = count(hidden & fits)
    f[14] = count(hidden & ready)
    f[15] = count(hidden & soon_fits)
    f[16] = count(hidden & soon_ready)
    f[17] = count(heads & now)
    f[18] = count(heads & soon)
    f[19] = free
    f[20] = freed
    f[21] = stuck
    f[22] = count(hidden & orphans)
    f[23] = count(stock & orphans)
    f[24] = count(hidden & taking_any(heads & ~soon))
    f[25] = count(reached)
    f[26] = count(reached & fits)
    f[27] = count(reached & ready)
    f[28] = count(stock & fits)
    f[29] = count(stock & ready)
    f[30] = count(reached & soon)
    f[31] = count(reached & taking_any(heads))
    f[32] = count(reached & fitting_any(hidden))
    f[33] = min(empty, 1) * count(hidden & KINGS)
    f[34] = empty
    f[35] = count(heads & KINGS)
    f[36] = count(homes & ~KINGS & soon)
    f[37] = count(heads & LOW)
    f[38] = count(heads & HIGH)
    f[39] = (reached & now) == 0
    f[40] = (heads & soon) == 0
    f[41] = count(hidden & orphans & ~LOW & ~soon_ready)
    f[42] = count(stock & KINGS)
    f[43] = count(heads & ~soon & fitting_any(stock))
    f[44] = count(stock & ~reached & LOW)
    f[45] = is_look
    f[46] = min(end[TURNING] >> REDEALS_SHIFT, 4) * count(stock) // 4
    f[47] = end[TURNING] & 255
    f[48] = count(near)
    f[49] = count(near & now)
    f[50] = count(near & soon)
    f[51] = count(near & taking_any(heads))
    f[52] = count(lasting)
    f[53] = lasting == 0
    f[54] = count(lasting) <= 1
    f[55] = count(stock & ~near & LOW)
    f[56] = count(stock & ~near & ready)
    f[57] = count(stock & 255)
    f[58] = count(reached & now) == 1
    f[59] = count(stock) * count(hidden) // 16
    f[60] = height * count(hidden) // 8
    f[61] = count(up) * count(hidden) // 16
    f[62] = count(stock) ** 2 // 16
    f[63] = count(heads & soon) == 1


@compiled
def value_of(end: Array, world: Array, draw: int, weights: Array, features: Array) -> int:
    describe(end, world, draw, features)
    total = 0
    for index in range(FEATURES):
        total += weights[index] * features[index]
    return total


@compiled
def rate(ends: Array, world: Array, draw: int, weights: Array, features: Array, values: Array) -> None:
    for index in range(len(ends)):
        values[index] = value_of(ends[index], world, draw, weights, features)
