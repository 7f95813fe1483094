"""How good a sketch looks just before a card is turned. Which face-down card lies where is never read.

The weights were fitted to pairs of ways that were played out in the same deal, and of which only one won.
A lead of 100 makes a way e times as likely to be that one. Only differences mean anything.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from games.robots.minds.yukon_sketch import (
    BENEATH,
    HEIGHT,
    Sketch,
    after,
    both,
    empty_columns,
    free_to_rise,
    loose_in,
    places_in,
    with_room,
)
from games.solver.card_sets import KINGS, count, fitting_any, taking_any, twins
from games.solver.compiled import Array, compiled, wide

ACES, LOW, LOWER_EIGHT = ((1 << 4 * ranks) - 1 for ranks in (1, 4, 8))
# For a card that needs a seat, by the seats left for it and its twin. In order: two free; one free and one
# covered; free and face down; two covered; covered and face down; two face down; and then only one, which is
# free, covered or face down; and none.
SEAT_WEIGHTS = (
    (11, 23, 13, 11, 3, -6, 0, 5, -19, -40),  # It is face down, its twin seated or up.
    (-3, 0, 24, 13, 17, 16, 17, -6, -7, -64),  # It is loose, its twin seated or up.
    (7, 17, 19, 24, 20, 0, 3, -11, -39, -40),  # It is face down, as is its twin.
    (20, 25, 26, 29, 21, 6, -5, -13, -44, -66),  # It is face down, its twin loose.
    (4, 2, 7, 5, 6, 13, -5, -23, -15, -32),  # It is loose, as is its twin.
)
CARD_WEIGHTS = (
    5,  # A card that is up.
    15,  # A place that a foundation wants next,
    -6,  # and is loose.
    10,  # A covered card that a foundation wants next.
    -3,  # A seated one.
    -2,  # A covered ace.
    -7,  # A card out of reach that the foundations would soon want.
    -22,  # A card short of seats, over two ranks from going up.
    -8,  # One above a four.
    2,  # A loose card with no move within reach: a stuck one.
    5,  # A face-down card with a seat within reach.
    -5,  # One up to a four, with a seat now.
    3,  # A card up to an eight that is sat on, with no twin to take over.
    -17,  # A column that is empty, or starts with a king.
    -12,  # One within reach of that.
    17,  # An empty column while a king is face down.
)
# By the face-down cards under the one that is turned.
DEPTH_WEIGHTS = (-36, -23, -2, 12, 21, 28)
# A *base* lies right on a face-down card.
BASE_WEIGHTS = (
    -98,  # No base has a move within reach,
    -6,  # or only one has.
    -19,  # A base that is a stuck king,
    -2,  # or another king,
    6,  # or has a move within reach that its twin does not need,
    -2,  # or that it may need;
    -2,  # or is stuck with no face-down card to take it,
    25,  # or with one, and its twin seated,
    -6,  # or with one otherwise.
    -1,  # A card under a stuck base, for each of its ranks.
    -15,  # A card under a stuck base with one face-down seat left,
    -7,  # under one that is short of seats,
    4,  # under one that has a seat now,
    11,  # or under a stuck king.
)
WEIGHTS = np.concatenate([*SEAT_WEIGHTS, CARD_WEIGHTS, DEPTH_WEIGHTS, BASE_WEIGHTS], dtype=np.int64)
# Where each kind starts.
CARDS = sum(map(len, SEAT_WEIGHTS))
DEPTHS = CARDS + len(CARD_WEIGHTS)
BASES = DEPTHS + len(DEPTH_WEIGHTS)


@compiled
def within_reach(sketch: Sketch, lying: Array) -> Sketch:
    """As if every move could be made without spoiling another, and no card were turned."""
    while True:
        seating, rising = loose_in(sketch) & with_room(sketch), free_to_rise(sketch)
        if not seating | rising:
            return sketch
        sketch = after(sketch, seating, rising, lying)


@compiled
def count_seats(sketch: Sketch, counts: Array) -> int:
    """Returns the cards that are short of seats, so that they or their twins must go straight up."""
    down, loose, places, room = sketch.down, loose_in(sketch), places_in(sketch), with_room(sketch)
    covered = (loose | sketch.seated) & ~places
    near, far, two = fitting_any(covered), fitting_any(down), fitting_any(both(places))
    both_near, both_far, one = fitting_any(both(covered)), fitting_any(both(down)), room & ~two
    last_free, none = one & ~near & ~far, ~room & ~near & ~far
    last_near, last_far = ~room & near & ~far & ~both_near, ~room & far & ~near & ~both_far
    plenty = (room & two, one & near, one & far, both_near, near & far, both_far)
    supplies = plenty + (last_free, last_near, last_far, none)  # noqa: RUF005  # Numba cannot unpack.
    needy, index = (down | loose) & ~KINGS & ~ACES, 0
    alone = ~twins(needy)
    for need in (down & alone, loose & alone, both(down), down & twins(loose), both(loose)):
        for supply in supplies:
            counts[index], index = count(needy & need & supply), index + 1
    return needy & (none | ~alone & (last_free | last_near | last_far))


@compiled
def count_cards(sketch: Sketch, reach: Sketch, short: int, counts: Array) -> None:
    down, loose, places, stuck = sketch.down, loose_in(sketch), places_in(sketch), loose_in(reach)
    covered, buried = (loose | sketch.seated) & ~places, (loose | sketch.seated) & ~reach.uncovered
    wanted = sketch.up << 4 | ACES
    numbers = (
        count(sketch.up),
        count(places & wanted),
        count(places & wanted & loose),
        count(covered & wanted),
        count(sketch.seated & wanted),
        count(covered & ACES),
        count(buried & (reach.up << 4 | ACES)),
        count(short & ~(wanted | wanted << 4)),
        count(short & ~LOW),
        count(stuck),
        count(down & with_room(reach)),
        count(down & with_room(sketch) & LOW),
        count(places & taking_any(sketch.seated) & ~twins(places) & LOWER_EIGHT),
        count(sketch.uncovered >> 52),
        count(reach.uncovered >> 52),
        wide(down & KINGS != 0 and empty_columns(sketch) > 0),
    )
    for index, number in enumerate(numbers):
        counts[CARDS + index] = number


@compiled
def count_bases(sketch: Sketch, stuck: int, short: int, bases: int, lying: Array, counts: Array) -> None:
    for index in range(DEPTHS, len(counts)):
        counts[index] = 0
    counts[
        DEPTHS + min(lying[HEIGHT, trailing_zeros(sketch.down & sketch.uncovered)], BASES - DEPTHS - 1)
    ] = 1
    bases, room, hopes = bases & loose_in(sketch), with_room(sketch), fitting_any(sketch.down)
    counts[BASES], counts[BASES + 1] = not bases & ~stuck, count(bases & ~stuck) == 1
    lone, uncontested = twins(sketch.seated), ~twins(sketch.down | loose_in(sketch))
    kinds = (
        KINGS & stuck,
        KINGS & ~stuck,
        ~KINGS & ~stuck & uncontested,
        ~KINGS & ~stuck & ~uncontested,
        ~KINGS & stuck & ~hopes,
        ~KINGS & stuck & hopes & lone,
        ~KINGS & stuck & hopes & ~lone,
    )
    for index, kind in enumerate(kinds):
        counts[BASES + 2 + index] = count(bases & kind)
    while bases:
        card = trailing_zeros(bases)
        bases &= bases - 1
        depth, is_stuck = lying[HEIGHT, card], stuck >> card & 1
        counts[BASES + 9] += depth * is_stuck * (card >> 2)
        counts[BASES + 10] += depth * ((stuck & lone & hopes) >> card & 1)
        counts[BASES + 11] += depth * (short >> card & 1)
        counts[BASES + 12] += depth * (room >> card & 1)
        counts[BASES + 13] += depth * ((KINGS & stuck) >> card & 1)


@compiled
def bases_in(sketch: Sketch, lying: Array) -> int:
    """The face-up cards that lie right on a face-down one."""
    bases, cards = 0, loose_in(sketch)
    while cards:
        card = trailing_zeros(cards)
        cards &= cards - 1
        bases |= (sketch.down >> lying[BENEATH, card] & 1) << card
    return bases


@compiled
def value_of(sketch: Sketch, bases: int, lying: Array, counts: Array, weights: Array) -> int:
    """`bases` may be those of an earlier sketch with the same cards down. `counts` is room to work in."""
    reach, short = within_reach(sketch, lying), count_seats(sketch, counts)
    count_cards(sketch, reach, short, counts)
    count_bases(sketch, loose_in(reach), short, bases, lying, counts)
    value = 0
    for index in range(len(weights)):
        value += weights[index] * counts[index]
    return value
