"""What Klondike's mind knows about its game."""

import pytest

from games.robots.levels import Level
from games.robots.minds.klondike import MIND
from games.robots.minds.klondike_turning import needed_by_last, with_few_turns
from games.robots.playing import autoplay
from games.rules.game import deal, play, replay, unseen_in
from games.rules.klondike import STOCK
from games.rules.memory import Knowledge
from games.rules.notation import DRAW
from games.solver.card_sets import code_of
from games.solver.kernels.klondike_lines import RISES
from tests.support.games import dealt, klondike


def plan(game, level=Level.MASTER):
    return MIND.plan(Knowledge.of(game), level)


def chances(game, *lines):
    return MIND.outcomes(Knowledge.of(game), lines, 200).mean(axis=1).tolist()


def test_master_looks_through_an_endless_stock_before_it_builds():
    game = dealt("klondike", draw=3)
    for move, after in autoplay(game, Level.MASTER):
        if not unseen_in(game)[STOCK]:
            break
        assert move == DRAW or "-f" in move
        game = after
    assert game.seq >= 8


def test_with_no_redeal_it_takes_a_card_before_turning_past_it():
    game = klondike(options={"redeals": 0}, t1="9S", t7="7S", w="8H", s="2C 3C")
    assert plan(game) == ("w-t1", "t7-t1")


def test_it_brings_a_card_down_to_turn_another_and_novice_does_not():
    game = klondike("5H", t1="6S", t7="4C")
    assert plan(game) == ("f2-t1", "t7-t1")
    assert plan(game, Level.NOVICE) == ()


def test_it_plays_one_card_of_three_to_reach_the_next():
    game = klondike(options={"draw": 3}, t1="9S", t2="QD", t7="7S", w="3D 8H JC")
    assert plan(game) == ("w-t2", "w-t1", "t7-t1")


def test_it_makes_no_move_that_could_wait_until_the_card_is_turned():
    assert plan(klondike(t1="8H", t2="QD", t3="JC", t7="7S", w="TH")) == ("t7-t1",)


def test_of_two_cards_for_one_seat_it_moves_the_one_that_hides_more():
    game = dealt("klondike")
    piles = [list(pile) for pile in game.position]
    for column, card in enumerate(["8H", "7C", "JS", "JC", "4S", "4C", "7S"]):
        pile, index = next((p, n) for p in piles for n, each in enumerate(p) if each.endswith(card))
        pile[index], piles[column][-1] = pile[index].replace(card, piles[column][-1]), card
    game = deal(game.rules, game.seed, tuple(map(tuple, piles)))
    deep, shallow = chances(game, ("t7-t1",), ("t2-t1",))
    assert deep > shallow + 0.03


@pytest.mark.parametrize("level", Level)
def test_a_dead_game_is_given_up_once_its_cards_are_up(level):
    game = klondike(t1="AS", t2="9D", t3="9H", t4="8C", t7="5S", w="JD QD")
    assert chances(game, ()) == [0]
    if level != Level.NOVICE:
        assert [move for move, _ in autoplay(game, level)] == ["t1-f1"]
    *_, (_, end) = autoplay(game, level)
    assert end.placed == 1


def test_with_all_cards_seen_it_wins_in_the_fewest_moves():
    game = klondike("JS JH KD KC", t1="KS QH", t2="KH QS")
    assert len(line := plan(game)) == 4
    assert replay(game, line).is_won
    assert chances(game, (), line) == [1, 1]


def test_a_card_seen_before_an_undo_is_planned_with():
    game = replay(klondike(t1="8H", t2="*AS 7S", t7="2S"), ["t2-t1", "undo"])
    assert plan(game) == ("t2-t1", "t2-f1", "t7-f1")


def test_it_moves_cards_that_a_layout_has_out_of_order():
    game = klondike(t1="8H", t7="7S QD")
    assert play(game, plan(game)[0]).position[0] == ("8H", "7S", "QD")


def test_a_safe_card_goes_up_when_it_comes_by_and_is_not_turned_for():
    early, wanted, late = order = [*map(code_of, ["AS", "8H", "AD"])]
    moves = needed_by_last([early | RISES, late | RISES, wanted, code_of("7S")], order)
    assert with_few_turns(moves, order, 0, 0) == [early | RISES, wanted, code_of("7S")]
