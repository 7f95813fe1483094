import pytest

from games.rules.errors import IllegalMove
from games.rules.game import legal_moves, play
from games.rules.view import figures
from tests.support.games import dealt, field, pile

DEAD_GAPS = {"a3": "KS", "a4": None, "b4": "KH", "b5": None, "c6": "KD", "c7": None, "c8": None}


def stuck(**options):
    return field({"a1": "2S", "a2": "3S", "b1": "2D"} | DEAD_GAPS, **options)


@pytest.mark.parametrize(("above", "row"), ["ab", "bc", "cd"])
def test_a_row_does_not_go_on_from_the_row_above(above, row):
    game = field({f"{above}13": "7H", f"{row}1": None, "a5": "8H", "a6": "2C"})
    with pytest.raises(IllegalMove, match="A row starts with a two, not the 8 of hearts"):
        play(game, f"a5-{row}1")
    assert pile(play(game, f"a6-{row}1"), f"{row}1") == ["2C"]


def test_a_two_may_change_rows():
    game = play(field({"a1": "2S", "a2": "3S", "b1": None}), "a1-b1")
    assert pile(game, "b1") == ["2S"]
    assert game.placed == 1


@pytest.mark.parametrize(
    ("move", "reason"),
    [("a1-a4", "after a king"), ("a1-c8", "after another gap"), ("a1-a2", "only move into a gap")],
)
def test_a_refusal_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(stuck(), move)


def test_dead_gaps_are_no_dead_end_while_a_redeal_remains():
    assert legal_moves(stuck()) == ["redeal"]
    assert figures(stuck()).status == "playing"
    assert legal_moves(stuck(redeals=0)) == []
    assert figures(stuck(redeals=0)).status == "stuck"


def test_a_redeal_waits_until_no_card_can_move():
    with pytest.raises(IllegalMove, match="only when no card can move"):
        play(dealt("orkenvandring"), "redeal")


def test_a_redeal_keeps_runs_and_leaves_a_gap_after_each():
    game = play(stuck(), "redeal")
    assert [pile(game, name) for name in ("a1", "a2", "b1")] == [["2S"], ["3S"], ["2D"]]
    assert [name for name in game.rules.pile_names if not pile(game, name)] == ["a3", "b2", "c1", "d1"]
    assert game.placed == 3
    assert game.moves == 0
    assert game.redeals == 1
    assert game.clean


def test_a_redeal_cannot_be_undone():
    with pytest.raises(IllegalMove, match="A redeal cannot be undone"):
        play(play(stuck(), "redeal"), "undo")
