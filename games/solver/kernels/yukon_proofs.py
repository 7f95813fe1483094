"""A proof that a Yukon position is lost, by a kinder game that is far quicker to search.

Every real move is also a move in it, or changes nothing there. So what loses there loses here.
`card_sets` explains the words.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from games.solver.card_sets import DECK, KINGS, count, fitting, fitting_any, is_deadlocked, twins
from games.solver.compiled import Array, compiled, is_new, mixed


@compiled
def is_lost_without_columns(
    face_up: int, uncovered: int, seated: int, up: int, beneath: Array, stack: Array, seen: Array, effort: int
) -> bool:
    """Here only the number of free places counts: not which twin a card sits on, nor which column it is in.

    That folds every way of shuttling cards between twins into one position. The search is depth first.
    """
    stack[0, 0], stack[0, 1], stack[0, 2] = uncovered, seated, up
    depth = 1
    while depth:
        depth, effort = depth - 1, effort - 1
        uncovered, seated, up = stack[depth, 0], stack[depth, 1], stack[depth, 2]
        if up == DECK or effort < 0:
            return False
        places = uncovered & DECK & ~up
        if is_deadlocked(face_up, uncovered, seated, up, 0, 0, beneath):
            continue
        fits = fitting_any(places) & ~twins(seated) | fitting_any(places & twins(places))
        fits |= KINGS if count(uncovered >> 52) > count(seated & KINGS) else 0
        seatable = (face_up | places) & fits & ~seated & ~up
        rising, candidates = 0, places & (up << 4 | 15)
        while candidates:
            card = trailing_zeros(candidates)
            candidates &= candidates - 1
            if not fitting(card) & ~up:  # Safe, as in the real game.
                seatable, rising = 0, 1 << card
                break
            if count(fitting(card) & seated) <= count(twins(1 << card) & places):
                rising |= 1 << card
        for choices, goes_up in ((rising, 1), (seatable, 0)):
            while choices:
                card = trailing_zeros(choices)
                choices &= choices - 1
                now_seated, now_up = (
                    (seated & ~(1 << card), up | 1 << card) if goes_up else (seated | 1 << card, up)
                )
                if is_new(seen, mixed(mixed(np.uint64(now_seated + 1)) + np.uint64(now_up))):
                    stack[depth, 0], stack[depth, 1], stack[depth, 2] = (
                        uncovered | 1 << beneath[card],
                        now_seated,
                        now_up,
                    )
                    depth += 1
    return True
