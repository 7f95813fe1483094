"""Positions written as a user would write them, and read as a record."""

import json
from collections import Counter

import pytest

from games.rules.cards import RANKS, SUITS
from games.rules.errors import IllegalMove
from games.rules.game import legal_moves, play
from games.rules.record import read_record
from games.rules.registry import rules_for


def layout(game, rest_to, options=None, *, mark="", **piles):
    """The cards that are left out go to the bottom of one pile, each behind the `mark`."""
    piles = {name: cards.split() for name, cards in piles.items()}
    used = Counter(card.lstrip("*") for cards in piles.values() for card in cards)
    rest = (Counter(rules_for(game, options).cards) - used).elements()
    piles[rest_to] = [mark + card for card in rest] + piles.get(rest_to, [])
    return read_record(json.dumps({"game": game, "options": options, "layout": piles}).encode()).start


def up_to(rank):
    ranks = RANKS[: RANKS.index(rank) + 1]
    return {f"f{n}": " ".join(rank + suit for rank in ranks) for n, suit in enumerate(SUITS, 1)}


def refusal(game, entry):
    assert entry not in legal_moves(game)
    with pytest.raises(IllegalMove) as raised:
        play(game, entry)
    return str(raised.value)
