from games.rules.game import legal_moves
from games.rules.hints import simple_hint
from tests.games.rules.test_orkenvandring import stuck
from tests.support.games import yukon

IDLE = {"t3": "2H", "t4": "2D", "t5": "4H", "t6": "4D", "t7": "6H"}


def test_a_hint_does_not_offer_a_loop():
    game = yukon(t1="9S 8H", t2="9C", **IDLE)
    assert legal_moves(game) == ["t1-t2"]
    assert simple_hint(game) is None


def test_a_hint_sees_what_a_shuttle_frees():
    assert simple_hint(yukon("8S", t1="9S 8H", t2="9C", **IDLE)) == "t1-t2"


def test_a_hint_turns_a_card_before_it_sends_one_up():
    assert simple_hint(yukon(t1="AS", t2="*3C 8H", t3="9C", t7="2D")) == "t2-t3"


def test_the_hint_is_a_redeal_when_nothing_else_is_legal():
    assert simple_hint(stuck()) == "redeal"
