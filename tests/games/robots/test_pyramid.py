"""What Pyramid's mind knows."""

from random import Random

import pytest

from games.robots.levels import Level
from games.robots.minds.pyramid import MIND
from games.robots.playing import autoplay
from games.rules.memory import Knowledge
from games.solver.search import solve
from tests.games.rules.test_pyramid import pyramid
from tests.support.small import small_pyramid


def plan(game, level):
    return MIND.plan(Knowledge.of(game), level)


def test_only_the_novice_spends_a_card_that_the_pyramid_needs():
    game = pyramid(p1="8S", p2="2S", w="8D", s="3C JC 5C")
    assert [plan(game, level)[0] for level in Level] == ["w+s", "draw", "draw"]


def test_outcomes_tell_that_blunder_from_a_good_move_in_every_world():
    known = Knowledge.of(pyramid(p1="8S", p2="2S", w="8D", s="3C JC 5C"))
    assert MIND.outcomes(known, [("w+s",), ("draw",)], 4).tolist() == [[0] * 4, [1] * 4]


def test_the_chance_is_the_share_of_the_orders_that_win():
    """The jack must come before the five, or straight after it, while the five is on top of the waste."""
    known = Knowledge.of(pyramid(0, p1="8S", p2="2S", s="JC 3D 3H 5C 3C"))
    assert MIND.outcomes(known, [()], 400).mean() == pytest.approx(3 / 4, abs=0.07)


@pytest.mark.parametrize("level", Level)
def test_no_robot_turns_a_stock_that_it_knows_to_be_of_no_use(level):
    assert plan(pyramid(99, p1="8S", w="2C 3C 4C", s="6C"), level) == ()


def test_master_takes_what_it_can_in_a_lost_game():
    assert plan(pyramid(p1="8S", p2="2S", w="JC 3C"), Level.MASTER) == ("redeal", "p2+s")


def test_with_nothing_unseen_master_wins_whatever_can_be_won():
    dice = Random(1)
    games = [small_pyramid(dice)._replace(unseen=(0,) * 31) for _ in range(30)]
    won = [any(step.is_won for _, step in autoplay(game, Level.MASTER)) for game in games]
    assert won == [solve(game, 60).verdict == "winnable" for game in games]
    assert set(won) == {True, False}


def test_club_takes_what_there_is_once_the_game_is_lost():
    assert plan(pyramid(p1="8S", p2="2S", s="3C 4C JC"), Level.CLUB) == ("p2+s",)
