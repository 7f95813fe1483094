"""What Spider's mind knows about its game."""

import pytest

from games.robots.levels import Level
from games.robots.minds.spider import MIND
from games.robots.playing import autoplay
from games.rules.game import replay
from games.rules.memory import Knowledge
from tests.games.rules.test_spider import finished, run, spider
from tests.support.games import dealt


def plan(game, level=Level.MASTER):
    return MIND.plan(Knowledge.of(game), level)


def chances(game, *lines):
    return MIND.outcomes(Knowledge.of(game), lines, MIND.worlds).mean(axis=1).tolist()


def topped_by(cards, **piles):
    """Two suits and no stock. Each of the ten cards lies on a face-down one."""
    columns = {
        f"t{n}": f"*{rank}S {card}"
        for n, (rank, card) in enumerate(zip("23456789TJ", cards.split(), strict=True), 1)
    }
    return spider(2, **columns | piles)


@pytest.mark.parametrize("level", Level)
def test_a_card_goes_on_its_own_suit_when_there_is_a_choice(level):
    assert plan(topped_by("KS KS KH KH AS AS AH 8S 8H 7H"), level) == ("t10-t9",)


@pytest.mark.parametrize("level", Level)
def test_it_resigns_rather_than_tidy_a_lost_game(level):
    game = topped_by("KS KS KH KH AS AS AH AH 8H 7H", t10="*JS 8S 7H")
    assert plan(game, level) == ()
    assert chances(game, (), ("t10-t9",)) == [0, 0]


def test_empty_columns_are_filled_for_the_next_row():
    game = spider(t1=run("K", "J"), t2=run("K", "A")[3:], t3="KS", s=run("T", "A"), **finished(6))
    *_, (_, end) = autoplay(game, Level.MASTER)
    assert end.is_won


def test_it_fills_columns_by_splitting_a_run_if_it_must():
    game = spider(t1=run("K", "2"), t2=run("K", "T"), s=run("9", "A") + " AS", **finished(6))
    line = plan(game)
    assert line[-1] == "draw"
    assert not replay(game, line).position[-1]


def test_a_win_in_sight_is_taken_the_short_way_and_is_sure():
    game = spider(t1=run("K", "8"), t2=run("7", "4"), t3=run("3", "A"), **finished(7))
    line = plan(game)
    assert len(line) == 2
    assert replay(game, line).is_won
    assert chances(game, (), line) == [1, 1]


def test_dealing_every_row_at_once_throws_away_most_of_the_chance():
    game = dealt("spider")
    (fresh,), (buried,) = chances(game, ()), chances(replay(game, ["draw"] * 5), ())
    assert buried < fresh / 2


def test_a_card_that_was_seen_before_an_undo_is_planned_with():
    game = spider(t1="*KS AS", t2=run("Q", "2"), **finished(7))
    assert len(plan(game)) == 1
    remembering = replay(game, ["t1-t2", "undo"])
    assert replay(remembering, plan(remembering)).is_won
