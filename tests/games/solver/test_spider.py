"""What is particular to Spider's kernel."""

import math
import random

import numpy as np
import pytest

from games.robots.hints import plan_from_visible
from games.rules.game import deal, legal_moves, replay, steps
from games.rules.registry import rules_for
from games.solver import search
from games.solver.kernels import spider_stages
from games.solver.kernels.spider import key_of
from games.solver.kernels.spider_positions import DEAL, ON_TABLE, deal_row, move_run, packed
from games.solver.kernels.spider_prices import ANY_WIN, cost_of, prices_for
from games.solver.picking import pick
from tests.support.games import SEED, dealt, winning_line

RUN = tuple(rank + "S" for rank in "KQJT98765432A")


def one_suit(columns, stock=()):
    """The suits that are not named have left."""
    rules = rules_for("spider", {"suits": 1})
    gone = 8 - (sum(map(len, columns)) + len(stock)) // 13
    piles = [*columns, *[()] * (10 - len(columns)), *[RUN] * gone, *[()] * (8 - gone), stock]
    return deal(rules, SEED, rules.read_layout(tuple(map(tuple, piles))))


def made(state, move):
    after = state.copy()
    if move == DEAL:
        deal_row(after)
    else:
        move_run(after, move)
    return after


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_all_along_a_win_the_kernel_has_the_moves_of_the_rules_and_prices_them_rightly(suits):
    start, line = dealt("spider", suits=suits), winning_line("spider", suits=suits)
    kernel, state = search.kernel_for(start), packed(start.position)
    children, scratch = np.empty((spider_stages.MOST_CHILDREN, 4), np.int32), np.empty((2, 16), np.int64)
    for game, entry in zip(steps(start, line), line, strict=False):
        moves = kernel.legal(state.view(np.uint8))
        assert sorted(kernel.write(moves)) == sorted(legal_moves(game))
        prices = prices_for(ANY_WIN, len(game.position[-1]))
        cost = cost_of(state, prices)
        for filling in (False, True):
            total = spider_stages.list_children(state, cost, 0, filling, prices, children, scratch)
            for priced, _, move, _ in children[:total].tolist():
                assert move in moves
                after = made(state, move)
                assert after[ON_TABLE] < state[ON_TABLE] or priced == cost_of(after, prices)
        state = made(state, moves[kernel.write(moves).index(entry)])


def test_the_order_of_the_columns_matters_only_while_a_row_is_left():
    columns = [RUN[:1], RUN[1:3]]
    for rest, stock in (([RUN[3:]], ()), ([], RUN[3:])):
        keys = {key_of(packed(one_suit(order + rest, stock).position)) for order in (columns, columns[::-1])}
        assert len(keys) == (2 if stock else 1)


@pytest.mark.parametrize("layout", ["one column", "longest stock"])
def test_layouts_at_the_limits_are_won(layout):
    cards = list(RUN * 8)
    random.Random(1).shuffle(cards)
    deepest = [(*RUN[:11], RUN[12], RUN[11]) * 8]
    game = one_suit(deepest) if layout == "one column" else one_suit([cards[:4]], cards[4:])
    assert replay(game, search.solve(game, 60).moves).is_won


def test_a_search_that_runs_out_of_nodes_gives_up(monkeypatch):
    start = packed(dealt("spider").position)
    assert spider_stages.Stages(start, ANY_WIN, 100, math.inf).win(1000)
    monkeypatch.setattr(spider_stages, "MOST_NODES", 100)
    assert spider_stages.Stages(start, ANY_WIN, 100, math.inf).win(1000) is None


def test_par_wastes_few_moves():
    """Joining 104 cards into eight runs takes 96 moves and five rows, less the joins that luck makes."""
    assert pick(rules_for("spider"), [SEED], 50).par <= 110


def test_sealed_hints_get_through_the_stock_and_never_return_to_a_position():
    game, passed = dealt("spider", suits=4), set()
    while not game.is_won and (plan := plan_from_visible(game).moves):
        assert game.position not in passed
        passed.add(game.position)
        game = replay(game, plan)
    assert not game.position[-1]
