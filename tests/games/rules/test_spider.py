from collections import Counter

import pytest

from games.rules.cards import RANKS
from games.rules.errors import Unreadable
from games.rules.game import legal_moves, play, replay
from games.rules.hints import simple_hint
from games.rules.registry import read_game
from games.rules.shuffle import shuffled
from games.rules.view import figures, view
from tests.games.rules.layouts import layout, refusal
from tests.support.games import dealt, pile


def run(top, bottom, suit="S"):
    return " ".join(rank + suit for rank in reversed(RANKS[RANKS.index(bottom) : RANKS.index(top) + 1]))


def finished(count):
    return {f"f{n + 1}": run("K", "A") for n in range(count)}


# Nine runs, and the ten cards of the last row in the stock.
RUNS = [run("K", "2")] * 7 + [run("K", "8"), run("5", "2")]
TIDY = {f"t{n}": cards for n, cards in enumerate(RUNS, 1)}


def spider(suits=1, rest_to="t1", **piles):
    return layout("spider", rest_to, {"suits": suits}, mark="*", **piles)


@pytest.mark.parametrize(("suits", "used"), [(1, "S"), (2, "SH"), (4, "SHDC")])
def test_the_deal(suits, used):
    game = dealt("spider", suits=suits)
    cards = shuffled([rank + suit for rank in RANKS for suit in used] * (8 // suits), game.seed, 0)
    assert [card.lstrip("*") for column in game.position[:10] for card in column] == cards[:54]
    assert [len(column) for column in game.position[:10]] == [6] * 4 + [5] * 6
    assert figures(game).hidden == 44
    assert view(game)["piles"]["s"] == ("??",) * 50
    assert [column[-1] for column in play(game, "draw").position[:10]] == cards[54:64]


def test_its_norwegian_name_is_read():
    assert read_game("Edderkopp") == "spider"


def test_any_suit_is_built_on_but_only_one_suit_moves_together():
    game = spider(2, t1="KS", t2="9S 8H 7H", t3="9H", t4="TS", t5="8S")
    assert {"t2:2-t3", "t2-t5", "t2:2-t6"} <= set(legal_moves(game))
    assert "one suit" in refusal(game, "t2:3-t4")
    assert "one rank" in refusal(game, "t2-t3")
    assert "by itself" in refusal(game, "t1-f1")
    assert "face-down" in refusal(game, "t1:2-t6")


def test_a_finished_run_leaves_with_its_move_and_undo_brings_it_back():
    start = spider(t1=run("K", "3"), t2="2S AS", f1=run("K", "A"))
    game = play(start, "t2:2-t1")
    assert pile(game, "f2") == run("K", "A").split()
    assert (game.placed, figures(game).hidden) == (26, figures(start).hidden - 1)
    assert play(game, "undo").position == start.position


def test_the_last_run_wins_with_the_move_that_completes_it():
    game = play(spider(t1=run("K", "2"), t2="AS", **finished(7)), "t2-t1")
    assert (figures(game).status, game.placed, legal_moves(game)) == ("won", 104, [])


def test_a_draw_deals_all_ten_before_runs_leave_in_column_order():
    columns = {f"t{n}": "5H" if n % 2 else "6H" for n in range(3, 9)}
    stock = "7S 7S 7H 7H 8S 8S 8H 8H AS AH"
    start = spider(2, "t9", t1=run("K", "2", "H"), t2=run("K", "2"), t9="9S", t10="9H", s=stock, **columns)
    game = play(start, "draw")
    assert (pile(game, "f1")[0], pile(game, "f2")[0]) == ("KH", "KS")
    assert pile(game, "t1") == pile(game, "t2") == []
    assert pile(game, "t10") == ["9H", "7S"]


def test_a_draw_is_refused_by_an_empty_column_unless_the_cards_are_too_few():
    columns = {"t1": run("K", "2"), "t2": "AS", "t3": "KS QS JS"}
    assert "t4 is empty" in refusal(spider(rest_to="s", **columns, **finished(6)), "draw")
    few = spider(rest_to="s", t1="KS QS JS", **finished(7))
    assert Counter(map(len, play(few, "draw").position[:10])) == {4: 1, 1: 9}


def test_a_hint_splits_a_run_in_order_to_draw_and_does_not_join_it_again():
    game = spider(rest_to="s", **TIDY)
    split = simple_hint(game)
    assert split.endswith("-t10")
    assert simple_hint(play(game, split)) == "draw"


def test_a_hint_draws_a_row_that_has_been_seen():
    game = spider(rest_to="s", **TIDY)
    assert simple_hint(replay(game, [simple_hint(game), "draw", "undo"])) == "draw"


@pytest.mark.parametrize(
    ("piles", "reason"),
    [
        ({"t1": ""}, "must be face up"),
        ({"t2": "KS *QS JS"}, "lies on a face-up"),
        ({"t2": run("K", "A") + " 5S"}, "finished run"),
        ({"s": "KS QS"}, "rows of ten"),
        ({"f1": "KS QS"}, "king to ace"),
    ],
)
def test_a_layout_that_play_could_not_leave_is_refused(piles, reason):
    with pytest.raises(Unreadable, match=reason):
        spider(**{"t1": "5S"} | piles)
