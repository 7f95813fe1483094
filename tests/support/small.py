"""Positions so small that the rules alone can decide them."""

import math
from itertools import pairwise

from games.rules.cards import DECK, RANKS
from games.rules.game import deal, legal_moves, play
from games.rules.orkenvandring import WIDTH
from games.rules.pyramid import PLACES
from games.rules.registry import rules_for
from tests.support.games import ORKENVANDRING_VARIANTS, freecell, klondike, yukon


def alike(game):
    """No rule minds the order of a foundation, and only dealing a row tells one column from another."""
    if game.rules.name == "spider" and game.position[-1]:
        return game.position
    piles = list(zip(game.rules.pile_names, game.position, strict=True))
    return tuple(
        sorted(
            ("t" if name[0] == "t" else name, len(cards) if name[0] == "f" else cards)
            for name, cards in piles
        )
    )


def can_be_won(start, most=math.inf):
    """Every position, by the rules package alone. None if there are more than `most`.

    Cards that come down multiply the positions, so it has at most two of them down at a time.
    """
    seen, waiting = set(), [start]
    while waiting:
        if len(seen) > most:
            return None
        game = waiting.pop()
        if game.is_won:
            return True
        for after in (play(game._replace(seq=0), move) for move in legal_moves(game)):
            if "f1" in after.rules.pile_index and after.placed < after.most_placed - 2:
                continue
            counted = after.rules.options.get("redeals") != "unlimited"
            if (key := (alike(after), after.redeals * counted)) not in seen:
                seen.add(key)
                waiting.append(after)
    return False


def small_yukon(dice):
    """The highest ranks, heaped so that the position is often lost."""
    ranks = RANKS[-dice.choice([3, 4, 4, 5]) :]
    cards = [card for card in DECK if card[0] in ranks]
    dice.shuffle(cards)
    cuts = [0, *sorted(dice.sample(range(1, len(cards)), dice.choice([1, 2, 4, 6]))), len(cards)]
    columns = {}
    for number, (start, end) in enumerate(pairwise(cuts), 1):
        down = dice.randrange(end - start)
        columns[f"t{number}"] = " ".join("*" * (at < down) + card for at, card in enumerate(cards[start:end]))
    return yukon(" ".join(RANKS[-len(ranks) - 1] + suit for suit in "SHDC"), **columns)


def small_field(dice):
    """A won table with the ends of its rows shuffled."""
    options = dice.choice(ORKENVANDRING_VARIANTS) | {"redeals": dice.choice([0, 0, 1])}
    rules = rules_for("orkenvandring", options)
    cells = [(rank + suit,) if rank else () for suit in "SHDC" * rules.decks for rank in (*RANKS[1:], "")]
    if rules.decks == 1:
        loose = [cell for cell in range(len(cells)) if cell % WIDTH >= dice.choice([8, 9, 10])]
    else:
        loose = [cell for cell in range(3 * WIDTH) if cell % WIDTH >= 10]
    for cell, held in zip(loose, dice.sample([cells[cell] for cell in loose], len(loose)), strict=True):
        cells[cell] = held
    return deal(rules, str(dice.random()), tuple(cells))


def small_klondike(dice):
    """Every column is in use, and the lowest cards lie deep, so that cards have to come down and go round."""
    tops = {suit: dice.choice([3, 4, 5, 6]) for suit in "SHDC"}
    cards = [card for card in DECK if RANKS.index(card[0]) > tops[card[1]]]
    cards.sort(key=lambda card: RANKS.index(card[0]) + dice.gauss(0, 4))
    stock = [cards.pop(dice.randrange(len(cards))) for _ in range(dice.choice([3, 4, 5]))]
    columns = [[] for _ in range(7)]
    for card in cards:
        columns[dice.randrange(7)].append(card)
    for column in columns:
        while not column and len(longest := max(columns, key=len)) > 1:
            column.append(longest.pop())
    piles = {f"t{n}": " ".join(["*" + c for c in pile[:-1]] + pile[-1:]) for n, pile in enumerate(columns, 1)}
    waste = dice.randrange(len(stock))
    options = {"draw": dice.choice([1, 3]), "redeals": dice.choice([0, 1, "unlimited", "unlimited"])}
    up = " ".join(RANKS[top] + suit for suit, top in tops.items())
    return klondike(up, options, w=" ".join(stock[:waste]), s=" ".join(stock[waste:]), **piles)


def small_freecell(dice):
    """The lowest cards lie deep, and there is little room, so that the position is often lost."""
    cells, tops = dice.choice([0, 0, 1, 1, 2, 3, 4]), {suit: dice.choice([3, 4, 5, 6]) for suit in "SHDC"}
    cards = [card for card in DECK if RANKS.index(card[0]) > tops[card[1]]]
    cards.sort(key=lambda card: RANKS.index(card[0]) + dice.gauss(0, 4))
    held = {f"c{number}": cards.pop() for number in range(2, cells + 1)}
    columns = {f"t{number + 1}": " ".join(cards[number::8]) for number in range(8)}
    up = " ".join(RANKS[top] + suit for suit, top in tops.items())
    return freecell(up, {"cells": cells}, **held, **columns)


def small_pyramid(dice):
    """The top rows and a few cards to turn, of few ranks, so that the choice of partner matters."""
    rules = rules_for("pyramid", {"redeals": dice.choice([0, 0, 1, 2, 99])})
    cards = [card for card in DECK if card[0] in "AQ2JK"]
    dice.shuffle(cards)
    places, turning = dice.choice([3, 5, 6, 8, 10]), dice.choice([5, 7, 9])
    lying, talon = cards[:places], cards[places : places + turning]
    waste = dice.randrange(turning + 1)
    piles = [*([card] for card in lying), *[[]] * (PLACES - places), talon[:waste], talon[waste:]]
    gone = [card for card in DECK if card not in lying + talon]
    return deal(rules, "", rules.read_layout(tuple(map(tuple, [*piles, gone]))))


def small_spider(dice):
    """Every column is in use and few cards are face up, so that play soon ends one way or the other."""
    rules, left = rules_for("spider", {"suits": dice.choice([1, 2, 4])}), dice.choice([3, 4, 4])
    suits = [rules.cards[start : start + 13][::-1] for start in range(0, len(rules.cards), 13)]
    cards = [card for suit in suits[:left] for card in suit]
    dice.shuffle(cards)
    stock = [cards.pop() for _ in range(dice.choice([0, 0, 0, 10]))]
    if dice.random() < 0.6:  # With even ranks on top, nothing moves.
        cards.sort(key=lambda card: RANKS.index(card[0]) % 2)
        for swapped in dice.sample(range(-10, 0), dice.choice([1, 2])):
            other = dice.randrange(10)
            cards[swapped], cards[other] = cards[other], cards[swapped]
    columns = [[*(f"*{card}" for card in cards[at:-10:10]), cards[at - 10]] for at in range(10)]
    piles = [*columns, *suits[left:], *[[]] * left, stock]
    return deal(rules, "", rules.read_layout(tuple(map(tuple, piles))))


SMALL = {
    "yukon": small_yukon,
    "orkenvandring": small_field,
    "klondike": small_klondike,
    "freecell": small_freecell,
    "pyramid": small_pyramid,
    "spider": small_spider,
}
