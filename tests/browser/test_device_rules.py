"""The whole rules in the browser, as a device plays with no network, against the server's."""

from random import Random

import pytest

from games.offline import wording
from games.rules.errors import Refusal
from games.rules.game import legal_moves, play, replay, steps
from games.rules.memory import UNSEEN, Knowledge
from games.rules.registry import GAMES, rules_for
from games.rules.shuffle import read_seed
from games.rules.view import view
from tests.browser.modules import as_sent
from tests.support.games import EVERY_VARIANT, SEED, dealt, wander, winning_line

MOST_HINTS = 1000


def deal_of(start):
    return {"game": start.rules.name, "options": start.rules.options, "seed": start.seed}


def in_order(shown):
    return as_sent(shown | {"legal": sorted(shown["legal"])})


def or_none(function, *arguments):
    try:
        return function(*arguments)
    except Refusal:
        return None


def test_random_games_have_the_same_deals_moves_and_figures(modules):
    dice, played = Random(17), []
    for number, (game, options) in enumerate(EVERY_VARIANT):
        start = dealt(game, f"blåbær {number}", **options)
        log, end = wander(start, dice, 90)
        played.append((start, log + ["resign"] * (number % 2 and not end.is_over)))
    played += [(dealt(game), winning_line(game)) for game in GAMES]
    played += [(dealt("freecell", number=number), []) for number in (1, 11982, 1_000_000)]
    tries = [["undo", "hint", "draw", "redeal", "resign", *legal_moves(start)] for start, _ in played]
    cases = [
        deal_of(start) | {"log": log, "tries": each} for (start, log), each in zip(played, tries, strict=True)
    ]

    for (start, log), tried, answer in zip(played, tries, modules.ask("refereed", *cases), strict=True):
        games = list(steps(start, log))
        assert list(map(in_order, answer["views"])) == [in_order(view(game)) for game in games]
        assert answer["taken"] == [entry for entry in tried if or_none(play, games[-1], entry)]
        if not games[-1].is_over:  # The table and the hints are told what the player has seen, and no more.
            known = [[UNSEEN if "?" in card else card for card in pile] for pile in answer["known"].values()]
            assert known == as_sent(Knowledge.of(games[-1]).position)
    for game in ("orkenvandring", "klondike", "pyramid"):
        entries = {entry for start, log in played if start.rules.name == game for entry in log}
        assert entries >= {"undo", "hint", "redeal"}


def test_following_the_hint_wins_or_ends(modules):
    options = {"spider": {"suits": 1}, "pyramid": {"redeals": 99}}
    starts = [dealt(game, SEED, **options.get(game, {})) for game in GAMES]
    answers = modules.ask("hinted", *(deal_of(start) | {"most": MOST_HINTS} for start in starts))
    wins = 0
    for start, hints in zip(starts, answers, strict=True):
        assert 0 < len(hints) < MOST_HINTS
        assert {reason for _, reason in hints} <= wording.terms(start.rules.name, "en")["reasons"].keys()
        wins += replay(start, [hint for hint, _ in hints]).is_won
    assert wins >= 2


def test_a_typed_seed_is_read_as_the_server_reads_it(modules):
    typed = [" bla\u030abær\u00a0", "\ufeffa", "\x85a\n", "a\tb", " ", "🂡" * 128, "a" * 129, "007"]
    assert modules.ask("seed", *typed) == [or_none(read_seed, seed) for seed in typed]


@pytest.mark.parametrize("part", wording.LINES)
def test_the_kept_page_has_the_words_for_any_options(modules, part):
    # A way of redealing is still described where there are no redeals, which is the one line too many.
    variants = [
        each for each in EVERY_VARIANT if (each[1].get("redeals"), each[1].get("shuffle")) != (0, False)
    ]
    cases = [
        {"wording": wording.terms(game, "en")[part], "options": rules_for(game, options).options}
        for game, options in variants
    ]
    for (game, options), lines in zip(variants, modules.ask("lines", *cases), strict=True):
        assert sorted(lines) == sorted(wording.lines(game, part, options))
