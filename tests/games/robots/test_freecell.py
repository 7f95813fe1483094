import pytest

from games.robots.levels import Level
from games.robots.minds.freecell import MIND
from games.robots.playing import autoplay
from games.rules.game import legal_moves, replay
from games.rules.memory import Knowledge
from games.solver.search import solve
from tests.support.games import dealt


def numbered(number, **options):
    return dealt("freecell", number=number, **options)


def end_of(game, level):
    return replay(game, [move for move, _ in autoplay(game, level)])


def test_master_plans_a_whole_win_that_is_shorter_than_the_solvers_first():
    game = numbered(1)
    line = MIND.plan(Knowledge.of(game), Level.MASTER)
    assert replay(game, line).is_won
    assert len(line) < len(solve(game, 60).moves)


def test_the_further_a_robot_looks_the_more_it_wins():
    games = [numbered(number) for number in range(1, 21)]
    novice, club, master = (sum(end_of(game, level).is_won for game in games) for level in Level)
    assert 0 < novice < club < master == len(games)


@pytest.mark.parametrize("level", Level)
def test_a_robot_soon_resigns_the_deal_that_cannot_be_won(level):
    end = end_of(numbered(11982), level)
    assert not end.is_won
    assert end.moves < 40


def test_outcomes_tell_the_moves_that_lose_from_those_that_do_not():
    game = numbered(2, cells=1)
    lines = [(move,) for move in legal_moves(game)]
    outcomes = MIND.outcomes(Knowledge.of(game), lines, MIND.worlds)[:, 0].tolist()
    assert set(outcomes) == {0, 1}
    assert outcomes == [solve(replay(game, line), 60).verdict == "winnable" for line in lines]
