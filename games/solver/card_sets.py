"""Sets of cards as bits, for the kernels of games that build down in alternating colours.

A card is 4 × rank + suit, with ranks from 0 and the suits ordered so that the lowest bit is the colour.
*Twins* have the same rank and colour. Bits 52 and up are the places under the columns.

A card is *seated* if it lies face up on one that takes it, or as a king in an empty column. It is *uncovered*
once the card that lay on it at first is seated or up. `beneath` says what each card lay on.
"""

from numba.cpython.unsafe.numbers import trailing_zeros

from games.rules.cards import RANKS, Card
from games.solver.compiled import Array, compiled

SUIT_ORDER = "SHCD"
DECK, SPADES, KINGS = (1 << 52) - 1, 0x1111111111111, 15 << 48


def code_of(card: Card) -> int:
    """Face up or down."""
    return 4 * RANKS.index(card[-2]) + SUIT_ORDER.index(card[-1])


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
def safe_cards(up: int) -> int:
    """Those whose children and grandchildren can go up as soon as they could be built on them.

    A win that builds on such a card is then no longer without it. Blake and Gent prove that this holds where
    cards may come down again (JAIR 85, article 21).
    """
    ready = up << 4 | 15
    children_ready = taking_any(ready & twins(ready)) | 15
    return ready & children_ready & (twins(ready) << 8 | 255) & DECK & ~up


@compiled
def is_deadlocked(
    face_up: int, uncovered: int, seated: int, up: int, stock: int, returning: int, beneath: Array
) -> bool:
    """Whether even a kinder game is lost, in which no move can hurt.

    There, only cards that are seated now take up room, a place outlasts its card, and any card may be played
    from the `stock`, or come down if it is among the `returning`.
    """
    gone, uncovered, spare = seated | up | stock, uncovered & ~up, stock | returning
    while True:
        cards, sitting = uncovered & DECK, seated & ~up
        fits = fitting_any(cards) & ~twins(sitting) | fitting_any(cards & twins(cards))
        fits |= KINGS if count(uncovered >> 52) > count(sitting & KINGS) else 0
        sat_on = taking_any(sitting) & ~twins(cards) | taking_any(sitting & twins(sitting))
        rising = (cards & ~sat_on | stock) & (up << 4 | 15) & ~up
        leaving = ((face_up | cards) & fits | rising) & ~gone
        arriving = spare & fits & ~uncovered
        if not leaving | rising | arriving:
            return up != DECK
        up |= rising
        gone |= leaving
        uncovered |= arriving
        while leaving:
            uncovered |= 1 << beneath[trailing_zeros(leaving)]
            leaving &= leaving - 1
