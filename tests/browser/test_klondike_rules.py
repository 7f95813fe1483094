"""What Klondike's modules conclude by themselves: the finish, the dead end and the obvious move."""

import random

import pytest

from games.rules.cards import UNKNOWN
from games.rules.game import play, replay
from games.rules.hints import simple_hint
from games.rules.memory import Knowledge
from tests.browser.modules import page_of
from tests.support.games import dealt, klondike

TENS = "TS TH TD TC"
BURIED_JACK = {"t1": "KH QC JH", "t2": "KS QH JC", "t3": "KC QD", "t4": "KD", "t5": "JD", "w": "JS QS"}
DEAD_STOCK = {"t1": "9S", "t7": "7D", "s": "2S 4C 4H"}
WAY_DOWN = {"up": "5S", "t1": "6H", "t7": "9D", "w": "2C"}


def test_no_finish_is_offered_that_would_stall(modules):
    game = klondike(TENS, {"redeals": 0}, **BURIED_JACK)
    assert modules.ask("finish", page_of(game)) == [None]


def test_a_finish_goes_through_the_stock_where_it_must_and_wins(modules):
    game = klondike(TENS, **BURIED_JACK)
    [line] = modules.ask("finish", page_of(game))
    assert "redeal" in line
    assert replay(game, line).is_won


@pytest.mark.parametrize("options", [{"draw": 3}, {"redeals": 1}], ids=["draw three", "one redeal"])
def test_no_finish_is_offered_while_the_order_of_unseen_cards_could_spoil_it(modules, options):
    game = klondike("QS QH QD QC", options, s="KS KH KD KC")
    assert modules.ask("finish", page_of(game)) == [None]


@pytest.mark.parametrize(
    ("game", "log", "is_dead"),
    [
        (klondike(**DEAD_STOCK), ["draw"] * 2, False),
        (klondike(**DEAD_STOCK), ["draw"] * 3, True),
        (klondike(**DEAD_STOCK), ["draw"] * 3 + ["redeal"], True),
        (klondike(**DEAD_STOCK), ["draw"] * 3 + ["undo"] * 3, True),
        (klondike(**DEAD_STOCK | {"s": "2S 4C AH"}), ["draw"] * 3, False),
        (klondike(options={"draw": 3}, **DEAD_STOCK | {"s": "2S 4C AH"}), ["draw"], True),
        (klondike(options={"redeals": 0}, **DEAD_STOCK | {"s": "2S 4C AH"}), ["draw"] * 3, True),
        (klondike(**WAY_DOWN), [], True),
        (klondike(**WAY_DOWN), ["f1-t1"], True),
        (klondike(**WAY_DOWN, t2="*KD 4D"), [], False),
    ],
    ids=[
        "a card is unseen",
        "a whole pass",
        "after the redeal",
        "seen and undone",
        "an ace in the waste",
        "an ace that draw three skips",
        "an ace beyond the last redeal",
        "a useless way down",
        "putting back is no gain",
        "a way back down",
    ],
)
def test_a_dead_end_is_found_when_it_is_one_and_only_then(modules, game, log, is_dead):
    [found] = modules.ask("deadEnd", page_of(game, log))
    assert bool(found) == is_dead


def can_gain(game):
    """The definition, tried one entry at a time with the server's rules."""
    rules, start, redeals, most_placed = Knowledge.of(game)
    is_limited, hidden = rules.options["redeals"] != "unlimited", rules.hidden(start)
    met, waiting = {(start, redeals)}, [(start, redeals)]
    while waiting:
        position, used = waiting.pop()
        if rules.placed(position) > most_placed or rules.hidden(position) < hidden:
            return True
        if any(UNKNOWN in cards for cards in position):
            return True
        following = {
            (rules.after(position, entry, used, ""), used + (is_limited and entry == "redeal"))
            for entry in rules.legal(position, used)
        }
        waiting += following - met
        met |= following
    return False


def test_where_play_runs_out_the_dead_end_agrees_with_an_exhaustive_search(modules):
    games = []
    for n in range(18):
        start = dealt("klondike", f"end-{n}", draw=(1, 3)[n % 2], redeals=("unlimited", 2, 0)[n % 3])
        game, log = start, []
        while not game.is_over and (entry := simple_hint(game)):
            game = play(game, entry)
            log.append(entry)
        if not game.is_over:
            games += [(start, log), (start, log[: -random.Random(n).randint(1, 12)])]
    answers = modules.ask("deadEnd", *(page_of(*each) for each in games))
    for (start, log), found in zip(games, answers, strict=True):
        if found:
            assert not can_gain(replay(start, log)), f"{start.seed} after {len(log)} entries"
    assert sum(map(bool, answers[::2])) >= 0.9 * len(answers[::2]) > 5
    assert not all(answers)


@pytest.mark.parametrize(
    ("game", "pile", "entry"),
    [
        (klondike(t1="AS", t2="2H", t7="9D"), "t1", "t1-f1"),
        (klondike("4S", t1="5S", t7="9D"), "t1", "t1-f1"),
        (klondike("4S", t1="5S", t2="6H", t7="9D"), "t1", None),
        (klondike("4S 4H 4D", t1="5S", t2="6H", t7="9D"), "t1", None),
        (klondike("4S 4H 4D 3C", t1="5S", t2="6H", t7="9D"), "t1", "t1-f1"),
        (klondike("5S", t2="6H", t7="9D"), "f1", None),
        (klondike(w="KS", t1="2H", t7="9D"), "w", "w-t2"),
        (klondike(t1="KS", t7="9D"), "t1", None),
        (klondike(w="8S", t1="9H", t7="9D"), "w", None),
    ],
    ids=[
        "an ace",
        "only up",
        "may be needed",
        "needed by a card that may come down",
        "no longer needed",
        "down",
        "any empty column",
        "a king at home",
        "two columns",
    ],
)
def test_one_tap_makes_only_the_obvious_move(modules, game, pile, entry):
    assert modules.ask("tap", page_of(game) | {"pile": pile}) == [entry]
