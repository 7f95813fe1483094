import pytest

from games.robots.detours import Detour, detours_in
from games.robots.levels import Level
from games.robots.playing import autoplay
from games.robots.review import review
from games.rules.game import legal_moves, play, replay, steps, unseen_in
from games.rules.notation import MAX_ENTRIES
from games.solver.search import solve
from tests.support.games import DEAD_END, DEAD_END_SEED, dealt, hinted_line, klondike

START = dealt("freecell", cells=2, seed="tight")


@pytest.fixture(scope="module")
def masters_win():
    moves = [move for move, _ in autoplay(START, Level.MASTER)]
    assert replay(START, moves).is_won
    return moves


def test_masters_own_win_has_no_mistake_and_ends_certain(masters_win):
    found = review(START, masters_win)
    assert (found.mistakes, found.luck, found.chances[-1]) == ([], [], 1)
    assert len(found.chances) == len(masters_win) + 1


def test_a_move_that_throws_away_a_win_is_named_by_its_place_in_the_log(masters_win):
    index, blunder = next(
        (game.seq, move)
        for game in steps(START, masters_win)
        for move in legal_moves(game)
        if solve(play(game, move), 60, widest=120).verdict == "unwinnable"
    )
    found = review(START, ["hint", *masters_win[:index], blunder, "resign"])
    [mistake] = found.mistakes
    assert mistake.index == index + 1
    assert solve(replay(START, [*masters_win[:index], mistake.better]), 60).verdict == "winnable"
    assert mistake.loss > 0.5
    assert found.chances[0] == found.chances[1]
    assert found.chances[-2:] == [0, 0]


def test_a_turned_card_is_luck_and_no_mistake():
    start = dealt("klondike", "unlucky", draw=3)
    log = [move for move, _ in autoplay(start, Level.MASTER)]
    found, games = review(start, log), list(steps(start, log))
    assert found.mistakes == []
    assert found.luck
    for index, change in found.luck:
        assert unseen_in(games[index]) != unseen_in(games[index + 1])
        assert change * (found.chances[index + 1] - found.chances[index]) > 0


def test_a_mistake_is_found_among_hundreds_of_undos():
    log = [*[DEAD_END[0], "undo"] * 301, *DEAD_END]
    assert [each.index for each in review(dealt("freecell", DEAD_END_SEED), log).mistakes] == [len(log) - 1]


def detours(start, *log):
    return list(detours_in(list(steps(start, log)), log))


def test_detours_cost_what_the_table_counted():
    first, second = hinted_line()[:2]
    assert detours(dealt(), first, second) == []
    assert detours(dealt(), first, second, "undo", "hint", "resign") == [Detour(0, 4, 5)]
    assert detours(dealt("freecell"), "t1-c1", "c1-c2") == [Detour(0, 2, 1)]


def test_only_a_second_look_through_the_stock_is_a_waste():
    game, look = klondike(t7="9D", s="4H 4C"), ("draw", "draw", "redeal")
    assert detours(game, *look) == []
    assert sum(detour.wasted for detour in detours(game, *look, *look)) == len(look)


def test_the_longest_log_is_reviewed_with_few_estimates():
    log = [hinted_line()[0], "undo"] * (MAX_ENTRIES // 2) + ["resign"]
    found = review(dealt(), log)
    assert len(found.chances) == len(log) + 1
    assert sum(detour.wasted for detour in found.detours) == MAX_ENTRIES
