"""The browser's rules against the server's, in every game and with every option."""

import random
from itertools import pairwise, product

import pytest

from games.rules.game import deal, steps
from games.rules.memory import UNSEEN, Knowledge
from games.rules.registry import GAMES, rules_for
from games.rules.view import view
from tests.browser.modules import as_sent, page_of
from tests.support.games import dealt, wander, winning_line
from tests.support.long import long

GAMES_OF_EACH = 24
every_game = pytest.mark.parametrize("name", GAMES)


def variants(name):
    """Every mix of options. Of a long range of values, the default, the ends and one between."""
    offered = GAMES[name].offered
    choices = [
        dict.fromkeys([*option.values[:3], option.values[-1], *option.numbers[-1:]]) for option in offered
    ]
    return [dict(zip((option.name for option in offered), mix, strict=True)) for mix in product(*choices)]


def random_games(name):
    mixes = variants(name)
    for n in range(max(GAMES_OF_EACH, len(mixes))):
        start = deal(rules_for(name, mixes[n % len(mixes)]), f"p{n}")
        yield start, wander(start, random.Random(n))[0]


def knowledge(game):
    return dict(zip(game.rules.pile_names, map(list, Knowledge.of(game).position), strict=True))


def known_by(answer):
    return {
        pile: [UNSEEN if card.startswith("*?") else card for card in cards]
        for pile, cards in answer["known"].items()
    }


def unseen(game):
    return sum(cards.count(UNSEEN) for cards in knowledge(game).values())


def compared(modules, logs, reload_at=0):
    """Each entry after the reload, as (entry, game before, game after, the browser's answer)."""
    played = [(start, log, list(steps(start, log))) for start, log in logs]
    cases = [
        page_of(start, log[:reload_at])
        | {"log": log[reload_at:], "replies": [view(game) for game in games[reload_at + 1 :]]}
        for start, log, games in played
    ]
    for (_, log, games), answers in zip(played, modules.ask("predictions", *cases), strict=True):
        for entry, pair, answer in zip(log[reload_at:], pairwise(games[reload_at:]), answers, strict=True):
            yield entry, *pair, answer


def test_both_registries_name_the_same_games(modules):
    assert sorted(modules.ask("games", None)[0]) == sorted(GAMES)


@pytest.mark.parametrize(
    ("entry", "ways"),
    [
        ("t10:4-t5", ["4 from t10 to t5"]),
        ("w-f1", ["1 from w to f1"]),
        ("p9+s", ["1 from p9 to s", "1 from s to p9"]),
        ("draw", []),
    ],
)
def test_an_entry_is_read_as_the_ways_to_make_it_by_hand(modules, entry, ways):
    assert modules.ask("ways", entry) == [ways]


@every_game
@pytest.mark.parametrize("reload_at", [long(0), 30], ids=["from the deal", "after a reload"])
def test_the_prediction_is_the_servers_view_but_for_faces_never_seen(modules, name, reload_at):
    entries = turns = 0
    for entry, before, after, answer in compared(modules, random_games(name), reload_at):
        actual, predicted = as_sent(view(after)), answer["view"]
        where = f"{entry} at {before.seq} of {before.seed} with {before.rules.options}"
        if predicted is None:
            assert not before.rules.can_undo(entry), where
            continue
        entries += 1
        if revealed := unseen(before) - unseen(after):
            turns += 1
            faces = [
                guess
                for pile, cards in actual.pop("piles").items()
                for guess, card in zip(predicted["piles"][pile], cards, strict=True)
                if guess != card
            ]
            assert faces == ["??"] * revealed, where
            assert set(predicted["legal"]) <= set(actual.pop("legal")), where
            assert predicted["status"] == "playing", where  # Only the new face can tell if it is stuck.
            del actual["status"]
        else:
            assert sorted(predicted["legal"]) == sorted(actual.pop("legal")), where
        assert {field: predicted[field] for field in actual} == actual, where
    assert entries > 500
    assert bool(turns) == bool(unseen(deal(rules_for(name), "p0")))


@every_game
def test_after_each_reply_the_browser_knows_the_seen_cards_and_the_legal_moves(modules, name):
    for entry, _, after, answer in compared(modules, random_games(name)):
        where = f"{entry} at {after.seq} of {after.seed} with {after.rules.options}"
        assert known_by(answer) == knowledge(after), where
        if not after.is_over:
            assert sorted(answer["legal"]) == sorted(view(after)["legal"]), where


def test_the_past_outlives_a_run_that_is_finished_from_spiders_stock(modules):
    start, line = dealt("spider"), winning_line("spider")
    pairs = enumerate(pairwise(steps(start, line)))
    draw = next(n for n, (before, after) in pairs if line[n] == "draw" and after.placed > before.placed)
    forward = line[: draw + 2]
    log = [*forward, *["undo"] * len(forward), *forward]
    for n, (entry, _, after, answer) in enumerate(compared(modules, [(start, log)])):
        assert known_by(answer) == knowledge(after), f"{entry} at {n}"
        if n > draw + 1:
            assert answer["view"]["piles"] == as_sent(view(after))["piles"], f"{entry} at {n}"
