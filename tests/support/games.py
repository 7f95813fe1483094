"""Known deals and positions."""

from functools import cache
from itertools import product

from games.rules.cards import DECK, RANKS, SUITS
from games.rules.game import deal, legal_moves, play, unseen_in
from games.rules.hints import simple_hint
from games.rules.registry import GAMES, rules_for

SEED = "vinter-2"  # Every game can be won on it, and the two original ones by following the simple hint.
# Yukon on that seed. It can be won until the last of these moves.
BLUNDER = (
    *("t6-f2", "t2-t1", "t7:5-t2", "t7-f3", "t6-t5", "t6:3-t5", "t6-f1", "t5:9-t6", "t6:10-t5", "t2-t3"),
    *("t3:6-t2", "t2:5-t5", "t6-t2", "t5:14-t3", "t3:12-t2", "t2:16-t3"),
)
# FreeCell. It is easily won until the last of these moves, after which no card can move.
DEAD_END_SEED, DEAD_END = "b", ("t2-c1", "t3-c2", "t3-c3", "t8-c4")
ORKENVANDRING_VARIANTS = [
    dict(zip(("aces", "suits", "redeals", "shuffle", "decks"), values, strict=True))
    for values in product((True, False), ("free", "fixed"), (0, 2, "unlimited"), (True, False), (1, 2))
]
# Each game with the options that change its play, and with none.
EVERY_VARIANT = [
    *((game, {}) for game in GAMES),
    *(("orkenvandring", options) for options in ORKENVANDRING_VARIANTS),
    *(("klondike", {"draw": draw, "redeals": redeals}) for draw in (1, 3) for redeals in (0, 2, "unlimited")),
    *(("freecell", options) for options in ({"cells": 0}, {"cells": 2}, {"number": 617})),
    *(("pyramid", {"redeals": redeals}) for redeals in (0, 99)),
    *(("spider", {"suits": suits}) for suits in (1, 4)),
]


def variant_name(variant):
    return "-".join(map(str, [variant[0], *variant[1].values()]))


def dealt(game="yukon", seed=SEED, **options):
    return deal(rules_for(game, options), seed)


@cache
def hinted_line(game="yukon", seed=SEED, **options):
    current, line = dealt(game, seed, **options), []
    while not current.is_over and (move := simple_hint(current)):
        line.append(move)
        current = play(current, move)
    return tuple(line)


@cache
def winning_line(game="yukon", seed=SEED, **options):
    from games.solver.search import solve  # Slow to load.

    line = solve(dealt(game, seed, **options), 120).moves
    assert line
    return line


def last_stretch(game):
    """The winning line in two parts. A browser is slow, so it plays only the second."""
    line = winning_line(game)
    return line[:-30], line[-30:]


def wander(game, random, length=120):
    """A log of random legal entries."""
    log = []
    while len(log) < length and not game.is_over and (legal := legal_moves(game)):
        words = ["hint"] + (["undo"] if game.undo else [])
        log.append(random.choice(words if random.random() < 0.1 else legal))
        game = play(game, log[-1])
    return log, game


def laid_out(game, up, rest_to, options, piles):
    """`up` names each foundation's top card. Cards left out lie face down, at the bottom of one pile."""
    rules = rules_for(game, options)
    piles = {name: cards.split() for name, cards in piles.items()}
    for top in up.split():
        piles[f"f{SUITS.index(top[1]) + 1}"] = [rank + top[1] for rank in RANKS[: RANKS.index(top[0]) + 1]]
    used = {card.lstrip("*") for cards in piles.values() for card in cards}
    piles[rest_to] = [f"*{card}" for card in DECK if card not in used] + piles.get(rest_to, [])
    return deal(
        rules, SEED, rules.read_layout(tuple(tuple(piles.get(name, ())) for name in rules.pile_names))
    )


def yukon(up="", **columns):
    return laid_out("yukon", up, "t7", {}, columns)


def klondike(up="", options=None, **piles):
    return laid_out("klondike", up, "t7", options, piles)


def freecell(up="", options=None, **piles):
    """No card may be left out."""
    return laid_out("freecell", up, "t8", options, piles)


def with_unseen_shuffled(game, dice):
    """A game that its player could not tell from this one."""
    counts = unseen_in(game)
    unseen = [card for cards, count in zip(game.position, counts, strict=True) for card in cards[:count]]
    dice.shuffle(unseen)
    piles = zip(game.position, counts, strict=True)
    position = tuple((*(unseen.pop() for _ in range(count)), *cards[count:]) for cards, count in piles)
    return game._replace(position=position, seed="another", undo=None)


def field(cells, **options):
    """Ørkenvandring with these cells (`None` is a gap), the other cards laid from the top rank down."""
    rules = rules_for("orkenvandring", options)
    rest = sorted(rules.cards, key=lambda card: RANKS.index(card[0]))
    for card in filter(None, cells.values()):
        rest.remove(card)
    position = []
    for name in rules.pile_names:
        card = cells[name] if name in cells else rest.pop() if rest else None
        position.append((card,) if card else ())
    assert not rest
    return deal(rules, SEED, tuple(position))


def pile(game, name):
    return list(game.position[game.rules.pile_index[name]])
