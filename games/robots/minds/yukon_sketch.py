"""A *sketch* of a Yukon position: the sets of `card_sets`, without the columns. It is far quicker to play.

A face-up card that is not seated is *loose*. A *place* is an uncovered card that is not up. The columns
matter only where a loose card lies under one that would take it. A sketch keeps the *tangles* of that kind
that it starts with, and trusts good play to make no more.
"""

from typing import NamedTuple

from numba.cpython.unsafe.numbers import trailing_zeros

from games.solver.card_sets import DECK, KINGS, count, fitting, fitting_any, taking_any, twins
from games.solver.compiled import Array, compiled, wide
from games.solver.kernels.yukon import BOUNDS, COLUMNS, DOWN, survey

# The rows of `lying`, by card: what it lies on, and how many cards lie under it. Then two pairs, for the two
# cards that would take it, if they lie over it: the loose cards from there up to each, and the seated ones.
BENEATH, HEIGHT, LOOSE_BETWEEN, SEATED_BETWEEN, ROWS = 0, 1, 2, 4, 6


class Sketch(NamedTuple):
    """An uncovered card that is still `down` is about to be turned."""

    down: int
    uncovered: int
    seated: int
    up: int
    tangled: int


@compiled
def both(cards: int) -> int:
    """Those whose twins are also among them."""
    return cards & twins(cards)


@compiled
def sketch_of(state: Array, lying: Array) -> Sketch:
    """Also fills in `lying`."""
    face_up, uncovered, seated, up = survey(state, lying[BENEATH])
    tangled = 0
    for column in range(COLUMNS):
        start, end = wide(state[BOUNDS + column]), wide(state[BOUNDS + column + 1])
        shown, over = start + state[DOWN + column], 0
        for index in range(end - 1, start - 1, -1):
            card = wide(state[index])
            lying[HEIGHT, card] = index - start
            if index >= shown and fitting_any(over) >> card & ~seated >> card & 1:
                tangled, between = tangled | 1 << card, 0
                lying[LOOSE_BETWEEN, card] = lying[LOOSE_BETWEEN + 1, card] = 0
                for higher in state[index + 1 : end]:
                    between |= 1 << wide(higher)
                    if fitting(wide(higher)) >> card & 1:
                        lying[LOOSE_BETWEEN + (higher >> 1 & 1), card] = between & ~seated
                        lying[SEATED_BETWEEN + (higher >> 1 & 1), card] = between & seated
            over |= 1 << card
    return Sketch(DECK & ~face_up & ~up, uncovered, seated, up, tangled)


@compiled
def loose_in(sketch: Sketch) -> int:
    return DECK & ~(sketch.down | sketch.seated | sketch.up)


@compiled
def places_in(sketch: Sketch) -> int:
    return DECK & sketch.uncovered & ~(sketch.down | sketch.up)


@compiled
def empty_columns(sketch: Sketch) -> int:
    return count(sketch.uncovered >> 52) - count(sketch.seated & KINGS)


@compiled
def with_room(sketch: Sketch) -> int:
    """The cards for which there is a free seat."""
    places = places_in(sketch)
    fits = fitting_any(places) & ~twins(sketch.seated) | fitting_any(both(places))
    return fits | (KINGS if empty_columns(sketch) > 0 else 0)


@compiled
def free_to_rise(sketch: Sketch) -> int:
    """The cards that can go up, if need be once a card has moved from them to their twin."""
    places, seated = places_in(sketch), sketch.seated
    sat_on = taking_any(seated) & ~twins(places) | taking_any(both(seated))
    return places & ~sat_on & (sketch.up << 4 | 15)


@compiled
def held_back(sketch: Sketch, cards: int, lying: Array) -> int:
    """Those of the cards whose only place still lies over them, with no shuttle to carry it off."""
    held, cards, places = 0, cards & sketch.tangled, places_in(sketch)
    shuttles = fitting_any(both(places)) & ~twins(sketch.seated)
    while cards:
        card = trailing_zeros(cards)
        cards &= cards - 1
        takers = taking_any(1 << card) & places
        if count(takers) == 1:
            twin = trailing_zeros(takers) >> 1 & 1
            loose, seated = lying[LOOSE_BETWEEN + twin, card], lying[SEATED_BETWEEN + twin, card]
            if loose and not loose & ~loose_in(sketch) and not seated & shuttles:
                held |= 1 << card
    return held


@compiled
def after(sketch: Sketch, seating: int, rising: int, lying: Array) -> Sketch:
    """Once some cards have been seated, and others have gone up."""
    leaving, uncovered = (seating | rising) & ~sketch.seated, sketch.uncovered
    while leaving:
        uncovered |= 1 << lying[BENEATH, trailing_zeros(leaving)]
        leaving &= leaving - 1
    return Sketch(
        sketch.down, uncovered, (sketch.seated | seating) & ~rising, sketch.up | rising, sketch.tangled
    )


@compiled
def turned(sketch: Sketch, lying: Array) -> Sketch:
    showing = sketch.down & sketch.uncovered
    sketch = Sketch(sketch.down ^ showing, sketch.uncovered, sketch.seated, sketch.up, sketch.tangled)
    is_home = showing & KINGS != 0 and lying[HEIGHT, trailing_zeros(showing)] == 0
    return after(sketch, showing if is_home else 0, 0, lying)
