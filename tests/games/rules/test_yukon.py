import pytest

from games.rules.errors import IllegalMove
from games.rules.game import legal_moves, play
from games.rules.view import figures
from tests.support.games import pile, yukon


def test_a_card_moves_with_all_on_it_and_uncovers_the_next():
    game = play(yukon(t1="*2D 8H KC 3S", t2="9C", t7="KD"), "t1:3-t2")
    assert pile(game, "t1") == ["2D"]
    assert pile(game, "t2") == ["9C", "8H", "KC", "3S"]


def test_a_king_at_the_bottom_may_move_to_an_empty_column():
    assert "t1:2-t2" in legal_moves(yukon(t1="KS 4D", t7="9D"))


def test_a_buried_king_and_an_empty_column_is_no_dead_end():
    game = yukon(t1="2S KH 2C", t2="4S", t3="4C", t4="6S", t5="6C", t7="8S")
    assert legal_moves(game) == ["t1:2-t6"]
    assert figures(game).status == "playing"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("t1-t3", "The 8 of hearts cannot go on the 9 of diamonds: build down in alternating colours."),
        ("t1-t5", "An empty column takes a king, not the 8 of hearts."),
        ("t1-f2", "That foundation needs the ace of hearts, not the 8 of hearts."),
        ("t4:2-f1", "A foundation takes one card at a time."),
        ("f1-t6", "A card on a foundation never comes down."),
        ("t1:2-t2", "A face-down card cannot move."),
        ("t1:3-t2", "There are not 3 cards in t1."),
        ("t5-t2", "There is no card in t5."),
        ("t1-t1", "The card is already there."),
        ("t1-t9", "This game has no pile t9."),
        ("redeal", "This game has no redeals."),
        ("undo", "There is no move to undo."),
    ],
)
def test_a_refusal_says_why(move, reason):
    game = yukon("2S", t1="*8D 8H", t2="9C", t3="9D", t4="3S 4S", t6="3D", t7="QD")
    with pytest.raises(IllegalMove) as refused:
        play(game, move)
    assert str(refused.value) == reason


def test_a_refusal_is_the_same_whichever_card_lies_face_down():
    reasons = set()
    for hidden in ("8D", "2C"):
        with pytest.raises(IllegalMove) as refused:
            play(yukon(t1=f"*{hidden} 5H", t2="9C", t7="QD"), "t1:2-t2")
        reasons.add(str(refused.value))
    assert len(reasons) == 1
