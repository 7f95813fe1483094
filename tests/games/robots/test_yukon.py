import pytest

from games.robots.levels import Level
from games.robots.minds.yukon import MIND
from games.robots.playing import autoplay
from games.rules.game import legal_moves, replay
from games.rules.memory import Knowledge
from tests.support.games import dealt, yukon


def plan(game, level):
    return MIND.plan(Knowledge.of(game), level)


def chances(game, *lines):
    return MIND.outcomes(Knowledge.of(game), lines, 100).mean(axis=1).tolist()


def test_novice_sends_a_card_up_before_it_turns_one():
    game = yukon(t1="*2D *3D 8H", t2="9C", t3="5S AS", t7="KD")
    assert plan(game, Level.NOVICE) == ("t3-f1",)


def test_club_sees_a_turn_that_takes_two_moves():
    game = yukon(t1="*2D *2S 9H", t2="TC JD", t3="QS", t4="3S", t5="3C", t6="5S", t7="5C")
    assert plan(game, Level.CLUB) == ("t2-t3", "t1-t2")


def test_masters_plan_ends_with_the_first_card_that_it_turns():
    game = dealt("yukon")
    line = plan(game, Level.MASTER)
    hidden = [game.rules.hidden(replay(game, line[:end]).position) for end in range(len(line) + 1)]
    assert hidden == [21] * len(line) + [20]


def test_with_one_card_unseen_master_plans_the_whole_win():
    game = yukon("JS JH JD JC", t1="*QS KS", t2="QH KH", t3="QD KD", t4="QC KC")
    line = plan(game, Level.MASTER)
    assert replay(game, line).is_won
    assert chances(game, (), line) == [1, 1]


def test_an_empty_column_is_for_the_king_that_covers_cards():
    buried = "*QS *QH *QD *QC *TS *TH *TD *TC KS"
    game = yukon("9S 9H 9D 9C", t1=buried, t2="JS KH", t3="JC KD", t4="JH", t5="JD", t6="KC")
    right, wrong = chances(game, ("t1-t7",), ("t2-t7",))
    assert right > 0.5
    assert wrong == 0
    assert replay(game, plan(game, Level.MASTER)).position[6][0] == "KS"


@pytest.mark.parametrize("level", Level)
def test_a_robot_that_can_only_shuttle_resigns(level):
    game = yukon(t1="9S 8H", t2="9C", t3="3S", t4="3C", t5="5S", t6="5C", t7="KD")
    assert legal_moves(game) == ["t1-t2"]
    assert list(autoplay(game, level)) == []
    assert chances(game, ()) == [0]
