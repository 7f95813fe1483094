import json

import pytest

from games.rules.cards import DECK
from games.rules.errors import IllegalMove, Unreadable
from games.rules.game import legal_moves, play, replay
from games.rules.hints import simple_hint
from games.rules.record import read_record
from games.rules.registry import read_game
from games.rules.shuffle import shuffled
from games.rules.view import figures, open_view, view
from tests.support.games import dealt, klondike, pile

# Nothing moves between these, and none of them takes a nine, a jack or a king.
IDLE = {"t1": "2S", "t2": "2C", "t3": "4S", "t4": "4C", "t5": "6S", "t6": "6C", "t7": "8S"}


def test_the_columns_are_dealt_first_and_the_next_card_tops_the_stock():
    game = dealt("klondike")
    cards = shuffled(DECK, game.seed, 0)
    assert [card.lstrip("*") for column in game.position[:7] for card in column] == cards[:28]
    assert ["".join(column).count("*") for column in game.position[:7]] == [0, 1, 2, 3, 4, 5, 6]
    assert pile(game, "s") == ["*" + card for card in cards[:27:-1]]


def test_the_stock_is_masked_but_not_counted_as_hidden():
    assert view(dealt("klondike"))["piles"]["s"] == ("??",) * 24
    assert figures(dealt("klondike")).hidden == 21


def test_drawing_three_leaves_the_last_of_them_on_top():
    game = play(klondike(options={"draw": 3}, s="9H 9D JH JD", **IDLE), "draw")
    assert pile(game, "w") == ["JD", "JH", "9D"]
    assert pile(game, "s") == ["*9H"]


def test_the_last_draw_takes_what_is_left_and_only_the_top_of_the_waste_plays():
    game = play(klondike(options={"draw": 3}, w="9H 9D 4S 3S 2S AS", s="KH", t1="QD", t7="QH"), "draw")
    assert pile(game, "w") == ["9H", "9D", "4S", "3S", "2S", "AS", "KH"]
    for entry, top in (("w-t2", "AS"), ("w-f1", "2S"), ("w-f1", "3S"), ("w-f1", "4S")):
        game = play(game, entry)
        assert view(game)["piles"]["w"][-1] == top
        assert [move for move in legal_moves(game) if move[0] == "w"] == ["w-f1"]


def test_a_redeal_brings_the_cards_again_in_the_same_order_and_face_down():
    start = klondike(s="9H 9D JH", **IDLE)
    game = replay(start, ["draw"] * 3 + ["redeal"])
    assert game.position == start.position
    assert view(game)["piles"]["s"] == ("??",) * 3


def test_a_draw_and_a_redeal_each_count_as_a_move():
    game = replay(klondike(s="9H", **IDLE), ["draw", "redeal"])
    assert game.moves == 2
    assert game.redeals == 1
    assert game.clean


def test_an_undone_draw_is_face_down_again():
    game = replay(klondike(s="9H AS", **IDLE), ["draw", "undo"])
    assert view(game)["piles"]["s"] == ("??", "??")
    with pytest.raises(IllegalMove, match="A face-down card cannot move"):
        play(game, "s-f1")


def test_an_undone_redeal_is_given_back():
    game = replay(klondike(options={"redeals": 1}, w="9H 9D JH", **IDLE), ["redeal", "undo"])
    assert pile(game, "w") == ["9H", "9D", "JH"]
    assert game.redeals == 0
    assert play(game, "redeal").redeals == 1


def test_a_spent_stock_leaves_the_game_stuck():
    game = replay(klondike(options={"redeals": 1}, w="9H", **IDLE), ["redeal", "draw"])
    assert figures(game).status == "stuck"
    with pytest.raises(IllegalMove, match="No redeals are left"):
        play(game, "redeal")


def test_a_card_that_comes_down_stays_down():
    game = play(klondike("5S", t1="6H", t7="9C"), "f1-t1")
    assert pile(game, "t1") == ["6H", "5S"]
    assert game.placed == figures(game).placed == 4


def test_a_won_game_has_no_move_though_a_king_could_come_down():
    assert legal_moves(play(klondike("KS KH KD QC", w="KC"), "w-f4")) == []


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("w:2-t1", "Only the top card of w can move."),
        ("f1:2-t2", "Only the top card of f1 can move."),
        ("t1-w", "Cards cannot be put on the stock or the waste."),
        ("t1-s", "Cards cannot be put on the stock or the waste."),
        ("f1-f2", "That foundation needs the ace of hearts, not the 2 of spades."),
        ("w-t3", "An empty column takes a king, not the 7 of clubs."),
        ("redeal", "You can turn the waste over only when the stock is empty."),
        ("t1+w", "Cards are not paired in this game."),
    ],
)
def test_a_refusal_says_why(move, reason):
    with pytest.raises(IllegalMove) as refused:
        play(klondike("2S", t1="9C", t2="2H", w="8H 7C", s="KD", t7="QD"), move)
    assert str(refused.value) == reason


@pytest.mark.parametrize("entry", ["draw", "redeal"])
def test_nothing_is_turned_once_stock_and_waste_are_empty(entry):
    with pytest.raises(IllegalMove):
        play(klondike(**IDLE), entry)


def with_layout(**changes):
    layout = open_view(dealt("klondike"))["piles"] | changes
    return read_record(json.dumps({"game": "klondike", "layout": layout}).encode()).start


def test_a_layout_may_give_the_stock_without_stars():
    stock = [card[1:] for card in pile(dealt("klondike"), "s")]
    assert with_layout(s=stock).position == dealt("klondike").position


def test_a_layout_that_play_could_not_leave_is_refused():
    game = dealt("klondike")
    with pytest.raises(Unreadable, match="The top card of t1 must be face up"):
        with_layout(t1=["*" + pile(game, "t1")[0]])
    with pytest.raises(Unreadable, match="All of the waste lies face up"):
        with_layout(s=[], w=pile(game, "s"))


@pytest.mark.parametrize("typed", ["Klondike", "7er kabal", "7ER KABAL", "Syverkabal"])
def test_it_is_known_by_its_norwegian_names(typed):
    assert read_game(typed) == "klondike"


@pytest.mark.parametrize("draw", [1, 3])
def test_hints_offer_the_stock_until_its_last_card_has_been_seen(draw):
    game = klondike(options={"draw": draw}, s="9H 9D JH JD KH KD", **IDLE)
    while pile(game, "s"):
        assert simple_hint(game) == "draw"
        game = play(game, "draw")
    assert simple_hint(game) is None
    assert simple_hint(play(game, "redeal")) is None


def test_a_hint_remembers_a_card_that_has_been_turned_past():
    game = replay(klondike(s="9H AH 9D", **IDLE), ["draw"] * 3)
    for entry in ("redeal", "draw", "draw", "w-f2"):
        assert simple_hint(game) == entry
        game = play(game, entry)


def test_a_hint_brings_a_card_down_to_turn_another():
    table = {"t1": "6H", "t2": "*9C 4D", "t3": "2H", "t4": "2D", "t5": "8H", "t6": "8D", "t7": "TH"}
    game = klondike("5S", w="QH", **table)
    assert simple_hint(game) == "f1-t1"
    assert simple_hint(play(game, "f1-t1")) == "t2-t1"


def test_a_hint_sends_a_card_back_up_but_never_down_for_nothing():
    game = klondike("5S", t1="6H", t2="2C", t3="2H", t4="2D", t5="8H", t6="8D", t7="TH")
    assert simple_hint(game) is None
    assert simple_hint(play(game, "f1-t1")) == "t1-f1"
