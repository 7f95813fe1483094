"""What FreeCell's modules conclude by themselves: the finish, the dead end and the obvious move."""

import pytest

from games.rules.cards import DECK, RANKS, SUITS
from games.rules.game import deal, replay
from games.rules.registry import rules_for
from tests.browser.modules import page_of
from tests.browser.test_klondike_rules import TENS
from tests.support.games import SEED, dealt

LATE = {"t1": "KS QS JS", "t2": "KH KD QH JD", "t3": "KC QC QD JH", "c1": "JC"}


def freecell(up="", cells=4, rest_to="t6 t7 t8", **piles):
    """`up` names each foundation's top card. Cards left out lie under some columns, aces lowest."""
    rules = rules_for("freecell", {"cells": cells})
    piles = {name: cards.split() for name, cards in piles.items()}
    for rank, suit in up.split():
        piles[f"f{SUITS.index(suit) + 1}"] = [each + suit for each in RANKS[: RANKS.index(rank) + 1]]
    rest = sorted(set(DECK).difference(*piles.values()), key=lambda card: (RANKS.index(card[0]), card))
    for n, name in enumerate(columns := rest_to.split()):
        piles[name] = rest[n :: len(columns)] + piles.get(name, [])
    position = tuple(tuple(piles.get(name, ())) for name in rules.pile_names)
    return deal(rules, SEED, rules.read_layout(position))


def test_a_finish_needs_no_tidy_columns_but_must_win(modules):
    late, stalling = freecell(TENS, **LATE), freecell(TENS, **LATE | {"t1": "KS JS QS"})
    line, none = modules.ask("finish", page_of(late), page_of(stalling))
    assert replay(late, line).is_won
    assert none is None


@pytest.mark.parametrize(
    ("game", "pile", "entry"),
    [
        (freecell(t1="9D AS", t2="2H"), "t1", "t1-f1"),
        (freecell("4S", t1="9D 5S", t2="6H"), "t1", None),
        (freecell("4S 4H 4D", t1="9D 5S", t2="6H"), "t1", "t1-f1"),
        (freecell("4S", t1="9D 5S", rest_to="t2 t3 t4 t5 t6 t7 t8"), "t1", "t1-f1"),
        (freecell(t1="9D 5S", t2="6H"), "t1", "t1-t2"),
        (freecell(t1="9D 5S", t2="6H", t3="6D"), "t1", None),
        (freecell(t1="9D 5S", c1="2H"), "t1", "t1-c2"),
        (freecell(cells=0, t1="9D 5S"), "t1", "t1-t2"),
        (freecell(c1="5S"), "c1", "c1-t1"),
        (freecell(c1="5S", rest_to="t1 t2 t3 t4 t5 t6 t7 t8"), "c1", None),
    ],
    ids=[
        "an ace",
        "may be needed",
        "no longer needed",
        "up before a cell",
        "a card before an empty place",
        "two columns",
        "a cell before an empty column",
        "no cell",
        "out of a cell",
        "not from cell to cell",
    ],
)
def test_one_tap_makes_only_the_obvious_move(modules, game, pile, entry):
    assert modules.ask("tap", page_of(game) | {"pile": pile}) == [entry]


def can_gain(game):
    """The definition, tried one entry at a time with the server's rules."""
    rules, met, waiting = game.rules, {game.position}, [game.position]
    while waiting:
        position = waiting.pop()
        if rules.placed(position) > rules.placed(game.position):
            return True
        following = {rules.after(position, entry, 0, "") for entry in rules.legal(position, 0)}
        waiting += following - met
        met |= following
    return False


def test_with_the_cells_full_the_dead_end_agrees_with_an_exhaustive_search(modules):
    games = [
        (dealt("freecell", f"end-{n}", cells=n % 3), [f"t{cell}-c{cell}" for cell in range(1, n % 3 + 1)])
        for n in range(30)
    ]
    found = [bool(each) for each in modules.ask("deadEnd", *(page_of(*each) for each in games))]
    assert found == [not can_gain(replay(*each)) for each in games]
    assert 5 < sum(found) < 25
