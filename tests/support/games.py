"""Known deals and positions."""

from functools import cache
from itertools import product

from games.rules.cards import DECK, RANKS, SUITS
from games.rules.game import deal, legal_moves, play
from games.rules.hints import simple_hint
from games.rules.registry import rules_for

SEED = "vinter-2"  # Following the simple hint wins both games on it.
# Yukon on that seed. It can be won until the last of these moves.
BLUNDER = (
    *("t6-f2", "t2-t1", "t7:5-t2", "t7-f3", "t6-t5", "t6:3-t5", "t6-f1", "t5:9-t6", "t6:10-t5", "t2-t3"),
    *("t3:6-t2", "t2:5-t5", "t6-t2", "t5:14-t3", "t3:12-t2", "t2:16-t3"),
)
EVERY_VARIANT = [
    dict(zip(("aces", "suits", "redeals", "shuffle", "decks"), values, strict=True))
    for values in product((True, False), ("free", "fixed"), (0, 2, "unlimited"), (True, False), (1, 2))
]


def dealt(game="yukon", seed=SEED, **options):
    return deal(rules_for(game, options), seed)


@cache
def hinted_line(game="yukon", seed=SEED, **options):
    current, line = dealt(game, seed, **options), []
    while not current.is_over and (move := simple_hint(current)):
        line.append(move)
        current = play(current, move)
    return tuple(line)


def wander(game, random, length=120):
    """A log of random legal entries."""
    log = []
    while len(log) < length and not game.is_over and (legal := legal_moves(game)):
        words = ["hint"] + (["undo"] if game.undo else [])
        log.append(random.choice(words if random.random() < 0.1 else legal))
        game = play(game, log[-1])
    return log, game


def yukon(up="", **columns):
    """`up` names each foundation's top card. Cards left out lie face down, at the bottom of t7."""
    rules = rules_for("yukon")
    piles = {name: cards.split() for name, cards in columns.items()}
    for top in up.split():
        piles[f"f{SUITS.index(top[1]) + 1}"] = [rank + top[1] for rank in RANKS[: RANKS.index(top[0]) + 1]]
    used = {card.lstrip("*") for cards in piles.values() for card in cards}
    piles["t7"] = [f"*{card}" for card in DECK if card not in used] + piles.get("t7", [])
    return deal(
        rules, SEED, rules.read_layout(tuple(tuple(piles.get(name, ())) for name in rules.pile_names))
    )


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
