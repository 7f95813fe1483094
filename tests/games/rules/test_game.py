import pytest

from games.rules.errors import IllegalMove
from games.rules.game import play, replay
from games.rules.view import figures, view
from tests.support.games import SEED, dealt, hinted_line, yukon


def test_undo_hides_the_card_again_and_counts_as_a_move():
    game = replay(yukon(t1="*2D 8H", t2="9C", t7="KD"), ["t1-t2", "undo"])
    assert view(game)["piles"]["t1"] == ("??", "8H")
    assert game.seq == game.moves == 2
    assert not game.clean


def test_a_hint_costs_three_moves_and_changes_no_card():
    game = play(dealt(), "hint")
    assert game.position == dealt().position
    assert game.moves == 3
    assert not game.clean


def test_a_stuck_game_has_no_hint_but_can_be_resigned():
    game = yukon(t1="2S", t2="2C", t3="4S", t4="4C", t5="6S", t6="6C", t7="8S")
    with pytest.raises(IllegalMove, match="no hint"):
        play(game, "hint")
    assert [figures(each).status for each in (game, play(game, "resign"))] == ["stuck", "lost"]


@pytest.mark.parametrize(
    "log", [hinted_line(), ["resign"], ["timeout"]], ids=["won", "resigned", "timed out"]
)
@pytest.mark.parametrize("entry", ["undo", "hint", "resign", "timeout"])
def test_nothing_follows_the_end(log, entry):
    with pytest.raises(IllegalMove, match="The game is over") as refused:
        replay(dealt(), [*log, entry])
    assert refused.value.index == len(log)


def test_a_full_log_has_room_only_to_end():
    game = replay(dealt(), [hinted_line()[0], "undo"] * 5000)
    with pytest.raises(IllegalMove, match="10,000 entries"):
        play(game, hinted_line()[0])
    assert play(game, "resign").seq == play(game, "timeout").seq == 10_001


def test_a_printed_game_shows_no_seed_and_no_card():
    assert SEED not in repr(dealt())
    assert "*" not in repr(dealt())
