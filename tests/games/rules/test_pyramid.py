import pytest

from games.rules.cards import DECK
from games.rules.errors import Unreadable
from games.rules.game import legal_moves, play, replay
from games.rules.hints import simple_hint
from games.rules.notation import read_entry
from games.rules.registry import read_game
from games.rules.shuffle import shuffled
from games.rules.view import figures, view
from tests.games.rules.layouts import layout, refusal
from tests.support.games import dealt, pile


def pyramid(redeals=2, **piles):
    return layout("pyramid", "f1", {"redeals": redeals}, **piles)


def test_the_pyramid_is_dealt_from_its_peak_and_the_stock_shows_its_top_card():
    game = dealt("pyramid")
    cards, shown = shuffled(DECK, game.seed, 0), view(game)
    assert [shown["piles"][f"p{n}"] for n in range(1, 29)] == [(card,) for card in cards[:28]]
    assert shown["piles"]["s"] == ("??",) * 23 + (cards[28],)
    assert (shown["hidden"], shown["piles"]["w"], game.rules.goal) == (0, (), 28)


def test_its_norwegian_name_is_read():
    assert read_game("Pyramide") == "pyramid"


def test_a_pair_goes_to_the_discard_in_the_order_in_which_it_is_written():
    start = pyramid(p1="KS", p2="5S", p3="8H", w="8D", s="2C 5C")
    assert legal_moves(start) == ["p2+p3", "p2+w", "p3+s", "w+s", "draw"]
    game = play(start, read_entry("S + W"))
    assert pile(game, "f1")[-2:] == ["8D", "5C"]
    assert (pile(game, "s"), game.placed) == (["2C"], start.placed)


def test_a_king_leaves_alone_from_anywhere():
    assert legal_moves(pyramid(p1="KS", w="KH", s="KD")) == ["p1-f1", "w-f1", "s-f1", "draw"]


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("p1+p2", "The 8 of spades is still covered."),
        ("p2+w", "add up to 9, not 13"),
        ("p2+p2", "two different"),
        ("p2+p3", "no card in p3"),
        ("p2+p29", "no pile p29"),
        ("f1+p2", "never comes back"),
        ("p2-f1", "needs a partner"),
        ("s-w", "in pairs"),
        ("w:2-f1", "Only the top card"),
        ("redeal", "stock is empty"),
    ],
)
def test_a_refusal_gives_the_rule(entry, reason):
    assert reason in refusal(pyramid(p1="8S", p2="5S", w="KH 4H", s="KD"), entry)


def test_a_redeal_is_a_move_that_keeps_the_order_and_can_be_undone():
    start = pyramid(1, p1="8S", s="2C 3C 4C")
    game = replay(start, ["draw"] * 3 + ["redeal"])
    assert (game.position, game.moves, game.redeals) == (start.position, 4, 1)
    assert view(game)["piles"]["s"] == ("??", "??", "4C")
    assert legal_moves(play(game, "undo")) == ["redeal"]
    assert figures(replay(game, ["draw"] * 3)).status == "stuck"


@pytest.mark.parametrize("typed", ["p1+w", "w+p1"])
def test_the_last_card_of_the_waste_can_win_with_cards_left(typed):
    game = pyramid(0, p1="4C", w="2S 3S 9D")
    assert figures(game).status == "playing"
    assert play(game, read_entry(typed)).is_won


def test_a_hint_goes_round_only_for_a_card_that_helps():
    assert simple_hint(pyramid(p1="4C", w="9D 2S")) == "redeal"
    assert simple_hint(pyramid(p1="4C", w="8D 2S")) is None


@pytest.mark.parametrize(
    ("piles", "reason"),
    [
        ({"p1": "KS", "p5": "2S", "p2": "3S"}, "p3 cannot be gone"),
        ({"p1": "KS QS"}, "only one"),
        ({"p1": "*KS"}, "face up"),
        ({"p1": "KS", "w": "*2S"}, "face up"),
    ],
)
def test_a_layout_that_play_could_not_leave_is_refused(piles, reason):
    with pytest.raises(Unreadable, match=reason):
        pyramid(**piles)
