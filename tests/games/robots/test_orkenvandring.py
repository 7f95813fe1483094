"""What Ørkenvandring's mind knows."""

from random import Random

import numpy as np
import pytest

from games.robots.levels import Level
from games.robots.minds.orkenvandring import AFTER_A_REDEAL, MIND
from games.robots.minds.orkenvandring_odds import best_chance
from games.robots.minds.orkenvandring_round import Round
from games.robots.playing import autoplay
from games.robots.review import review
from games.rules.game import deal, legal_moves, play, replay, steps
from games.rules.memory import Knowledge
from games.rules.notation import REDEAL
from games.solver.search import search
from tests.support.games import dealt, wander


def outcome(game, *line):
    return MIND.outcomes(Knowledge.of(game), [line], MIND.worlds).item()


def stuck(**options):
    game = dealt("orkenvandring", **options)
    return replay(game, Round(game, 8).line_to(0))


def test_even_runs_have_better_odds_than_full_rows_and_more_redeals_than_fewer():
    even, uneven = np.array([[9, 9, 9, 9]]), np.array([[12, 12, 12, 3]])
    assert best_chance(uneven, 1) < best_chance(even, 1) < best_chance(even, 2) < best_chance(even, 3) < 1


@pytest.mark.parametrize("options", [{}, {"aces": False, "suits": "fixed"}, {"aces": False, "decks": 2}])
def test_a_round_measures_the_runs_of_its_endings_as_the_rules_do(options):
    _, game = wander(dealt("orkenvandring", **options), Random(0), 5)
    seen, rules = Round(game, 8), game.rules
    ends = [replay(game, seen.line_to(ending)).position for ending in range(len(seen.runs))]
    assert ends
    assert seen.runs.tolist() == [[rules.run_length(end, row) for row in range(rules.rows)] for end in ends]


def test_a_stuck_position_is_worth_what_its_redeals_are():
    none, one, three = (outcome(stuck(redeals=redeals)) for redeals in (0, 1, 3))
    assert 0 == none < one < three < AFTER_A_REDEAL
    assert outcome(stuck(), REDEAL) == three


def test_master_sees_through_redeals_that_do_not_shuffle():
    game = stuck(shuffle=False, redeals="unlimited")
    assert replay(game, MIND.plan(Knowledge.of(game), Level.MASTER)).is_won
    assert outcome(game) == AFTER_A_REDEAL


@pytest.mark.parametrize("level", Level)
def test_without_a_redeal_a_robot_stops_at_its_last_gain(level):
    start = dealt("orkenvandring", "lost", aces=False, suits="fixed", redeals=0)
    *_, (_, before), (_, end) = autoplay(start, level)
    assert before.placed < end.placed < end.rules.goal


def test_a_review_marks_a_move_that_costs_a_redeal_though_little_chance():
    def verdict(game):
        return search(game, 500, redeals=False).verdict

    start = dealt("orkenvandring", "dune")
    games = list(steps(start, search(start, 200, redeals=False).moves))
    plays = ((game, move) for game in games[-30::-1] for move in legal_moves(game))
    game, blunder = next((game, move) for game, move in plays if verdict(play(game, move)) == "unwinnable")
    (mistake,) = review(deal(game.rules, game.seed, game.position), [blunder]).slips
    assert verdict(play(game, mistake.better)) == "winnable"
    assert 0 < mistake.loss < 1 - AFTER_A_REDEAL
