"""What is particular to Pyramid's kernel."""

import random

import pytest

from games.robots.hints import plan_from_visible
from games.rules.cards import DECK
from games.rules.game import deal, legal_moves, play, replay
from games.rules.pyramid import DISCARD, PLACES
from games.rules.registry import rules_for
from games.solver import search
from games.solver.hints import plan_with_everything
from tests.support.games import dealt
from tests.support.small import small_pyramid


def fewest_moves(start):
    """Breadth first, by the rules alone, of a game that can be won."""
    layer = [start]
    while not any(game.is_won for game in layer):
        following = (play(game, move) for game in layer for move in legal_moves(game))
        layer = list({(game.position[:DISCARD], game.redeals): game for game in following}.values())
    return layer[0].moves


def test_a_shortened_line_is_as_short_as_any():
    dice = random.Random(4)
    solved = [(game, search.solve(game, 60).moves) for game in (small_pyramid(dice) for _ in range(24))]
    won = [(game, line) for game, line in solved if line and not game.rules.has_redeal(2)]
    assert len(won) >= 5
    assert [len(search.shorten(game, line, 400)) for game, line in won] == [fewest_moves(g) for g, _ in won]


@pytest.mark.parametrize(("redeals", "verdict"), [(0, "unwinnable"), (1, "winnable")])
def test_a_waste_of_all_the_other_cards_needs_a_redeal(redeals, verdict):
    rules = rules_for("pyramid", {"redeals": redeals})
    waste = sorted((card for card in DECK if card != "AS"), key=lambda card: card[0] != "Q")
    layout = rules.read_layout((("AS",), *[()] * (PLACES - 1), tuple(waste), (), ()))
    assert search.solve(deal(rules, "", layout), 60).verdict == verdict


@pytest.mark.parametrize("plan", [plan_with_everything, plan_from_visible])
def test_hints_lead_to_a_win_without_turning_in_circles(plan):
    game = dealt("pyramid", "t-4", redeals=99)
    while not game.is_won:
        moves = plan(game).moves
        game = replay(game, moves)
        assert moves
        assert game.moves < 100
