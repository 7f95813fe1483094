"""Proofs that a Yukon position is lost, by two kinder games that are far quicker to search.

Every real move is also a move in each of them, or changes nothing there. So what loses there loses here.

Sets of cards are bits, and bits 52 to 58 are the places under the columns. A card is *seated* if it lies face
up on one that takes it. It is *uncovered* once the card that lay on it at first is seated or up.
`beneath` says what each card lay on. *Twins* have the same rank and colour.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from games.solver.compiled import Array, compiled, is_new, mixed

DECK, SPADES, KINGS = (1 << 52) - 1, 0x1111111111111, 15 << 48


@compiled
def fitting(card: int) -> int:
    """The two cards that fit on this one."""
    return (5 << ((card & ~3) | (~card & 1))) >> 4


@compiled
def twins(cards: int) -> int:
    return (cards & 3 * SPADES) << 2 | cards >> 2 & 3 * SPADES


@compiled
def fitting_any(cards: int) -> int:
    paired = cards | twins(cards)
    return ((paired & 5 * SPADES) << 1 | paired >> 1 & 5 * SPADES) >> 4


@compiled
def count(bits: int) -> int:
    total = 0
    while bits:
        total, bits = total + 1, bits & bits - 1
    return total


@compiled
def taking_any(cards: int) -> int:
    """The cards on which any of these fit."""
    return fitting_any((cards & ~KINGS) << 4) << 4


@compiled
def is_deadlocked(face_up: int, uncovered: int, seated: int, up: int, beneath: Array) -> bool:
    """Here only cards that are seated now take up room, and a place outlasts its card. No move can hurt."""
    gone, uncovered = seated | up, uncovered & ~up
    while True:
        cards, sitting = uncovered & DECK, seated & ~up
        fits = fitting_any(cards) & ~twins(sitting) | fitting_any(cards & twins(cards))
        fits |= KINGS if count(uncovered >> 52) > count(sitting & KINGS) else 0
        sat_on = taking_any(sitting) & ~twins(cards) | taking_any(sitting & twins(sitting))
        rising = cards & (up << 4 | 15) & ~up & ~sat_on
        leaving = ((face_up | cards) & fits | rising) & ~gone
        if not leaving | rising:
            return up != DECK
        up |= rising
        gone |= leaving
        while leaving:
            uncovered |= 1 << beneath[trailing_zeros(leaving)]
            leaving &= leaving - 1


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
        if is_deadlocked(face_up, uncovered, seated, up, beneath):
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
