"""The screens that a table must fit, and each game where it needs the most room."""

from games.rules.cards import DECK
from games.rules.game import replay
from tests.games.rules.layouts import layout
from tests.support.games import dealt, hinted_line

SCREENS = [(360, 640), (390, 844), (667, 375), (844, 390), (820, 1180), (1180, 820), (1440, 900)]
KING_TO_ACE = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"


def column(down, up):
    return " ".join([*(f"*{card}" for card in down), *up])


def fullest():
    """By name. A game without columns is shown well under way, or with its larger field."""
    clubs = [f"{rank}C" for rank in "234567"]
    run = KING_TO_ACE.split()
    rest = [card for card in DECK if card not in (*clubs, *run)]
    cells = {f"t{n + 2}": " ".join(rest[n::7]) for n in range(7)}
    return {
        "yukon": layout("yukon", "t1", t7=column(DECK[25:31], DECK[:25])),
        "orkenvandring": dealt("orkenvandring", decks=2),
        "klondike": layout("klondike", "s", {"draw": 3}, mark="*", t7=column(clubs, run), w="TD 9D QD"),
        "freecell": layout("freecell", "t8", t1=" ".join(clubs + run), **cells),
        "spider": layout("spider", "s", {"suits": 4}, mark="*", **spider_columns()),
        "pyramid": replay(dealt("pyramid"), hinted_line("pyramid")[:12]),
    }


def spider_columns():
    """Thirty cards on five, and enough in the others to leave whole rows in the stock."""
    return {"t1": column(DECK[30:35], DECK[:30])} | {f"t{n + 2}": " ".join(DECK[:19][n::9]) for n in range(9)}
