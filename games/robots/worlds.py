"""Ways that the unseen cards could lie. The same knowledge gives the same ones, on every machine."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256, shake_128

import numpy as np

from games.rules.cards import Card
from games.rules.game import Game, deal
from games.rules.memory import UNSEEN, Knowledge
from games.solver.compiled import Array


def unseen_cards(known: Knowledge) -> list[Card]:
    seen = Counter(card.removeprefix("*") for pile in known.position for card in pile)
    return sorted((Counter(known.rules.cards) - seen).elements())


def orders(known: Knowledge, worlds: int) -> Array:
    """A row for each world: the indexes of `unseen_cards`, shuffled. More worlds begin with the same rows.

    They follow from the unseen cards alone, so a play that shows none is judged in the same worlds as before.
    """
    cards = unseen_cards(known)
    keys = shake_128(" ".join(cards).encode()).digest(4 * worlds * len(cards))
    return np.frombuffer(keys, "<u4").reshape(worlds, len(cards)).argsort(kind="stable")


def as_game(known: Knowledge) -> Game:
    """With the unseen cards still blank, and no seed."""
    unseen = tuple(pile.count(UNSEEN) for pile in known.position)
    start = deal.__wrapped__(known.rules, "", known.position)
    return start._replace(redeals=known.redeals, most_placed=known.most_placed, unseen=unseen)


def imagined(known: Knowledge, worlds: int) -> Iterator[Game]:
    """Each world as a game, with a seed of its own for any redeal that shuffles."""
    cards, blank = unseen_cards(known), as_game(known)
    for number, order in enumerate(orders(known, worlds)):
        laid = (f"*{cards[index]}" for index in order)
        piles = tuple(
            tuple([next(laid) if card == UNSEEN else card for card in pile]) for pile in known.position
        )
        yield blank._replace(position=piles, seed=sha256(f"world {number}".encode()).hexdigest())
