"""Known deals and positions."""

from functools import cache

from games.rules.cards import DECK, RANKS, SUITS
from games.rules.game import deal, play
from games.rules.hints import simple_hint
from games.rules.registry import rules_for

SEED = "vinter-2"  # Following the simple hint wins both games on it.


def dealt(game="yukon", seed=SEED, **options):
    return deal(rules_for(game, options), seed)


@cache
def hinted_line(game="yukon", seed=SEED, **options):
    current, line = dealt(game, seed, **options), []
    while not current.is_over and (move := simple_hint(current)):
        line.append(move)
        current = play(current, move)
    return tuple(line)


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
