import pytest

from games.rules.cards import DECK
from games.rules.errors import Unreadable
from games.rules.game import legal_moves, play
from games.rules.hints import simple_hint
from games.rules.record import read_record
from games.rules.registry import rules_for
from games.rules.shuffle import shuffled
from tests.games.rules.layouts import layout, refusal, up_to
from tests.support.games import dealt, pile


def freecell(options=None, **piles):
    return layout("freecell", "t6", options, **piles)


def test_the_columns_are_filled_in_turn_and_face_up():
    game = dealt("freecell")
    assert [card for column in game.position for card in column] == shuffled(DECK, game.seed, 0)
    assert [len(column) for column in game.position[:8]] == [7, 7, 7, 7, 6, 6, 6, 6]


def test_a_numbered_deal_is_the_classic_one_whatever_the_seed():
    game = dealt("freecell", number=1)
    assert " ".join(column[0] for column in game.position[:8]) == "JD 2D 9H JC 5D 7H 7C 5H"
    assert read_record(b'{"game": "FreeCell", "options": {"number": "1"}}').start.position == game.position


def test_a_record_with_no_number_needs_a_seed():
    with pytest.raises(Unreadable, match="seed"):
        read_record(b'{"game": "freecell", "options": {"number": null}}')


@pytest.mark.parametrize("number", [0, 1_000_001, True, 1.5, "one", [1]])
def test_a_number_is_from_one_to_a_million(number):
    with pytest.raises(Unreadable, match="1…1000000"):
        rules_for("freecell", {"number": number})


@pytest.mark.parametrize("cells", range(4))
def test_only_so_many_cells_exist(cells):
    game = dealt("freecell", cells=cells)
    assert [name for name in game.rules.pile_names if name[0] == "c"] == ["c1", "c2", "c3"][:cells]
    assert "no pile" in refusal(game, f"t1-c{cells + 1}")


def test_a_run_is_as_long_as_the_cells_and_the_other_empty_columns_allow():
    game = freecell(
        t1="QH JS TH 9S 8H 7S 6H 5S 4H", t2="KS", t3="QD", t4="2S", t5="2C", c1="KH", c2="KD", c3="KC"
    )
    assert pile(play(game, "t1:8-t3"), "t1") == ["QH"]
    assert refusal(game, "t1:9-t2") == "There is room to move only 8 at a time, not 9."
    assert pile(play(game, "t1:4-t8"), "t8") == ["7S", "6H", "5S", "4H"]
    assert refusal(game, "t1:5-t8") == "There is room to move only 4 at a time, not 5."


def test_a_whole_column_and_a_card_in_a_cell_may_change_places():
    assert {"t1:2-t8", "c1-c4", "c1-t8", "c1-f1"} <= set(legal_moves(freecell(t1="9S 8H", c1="AS")))


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("t1:2-t8", "alternating colours"),
        ("t2:2-c2", "only one card"),
        ("t1-c1", "holds the king of hearts"),
        ("f1-t3", "never comes down"),
        ("draw", "no stock"),
        ("redeal", "no redeals"),
    ],
)
def test_a_refusal_gives_the_rule(entry, reason):
    assert reason in refusal(freecell(t1="9S 8S", t2="9C 8H", t3="2H", c1="KH", f1="AS"), entry)


@pytest.mark.parametrize(
    ("piles", "reason"),
    [({"t1": "*KS QH"}, "face up"), ({"c1": "KS QH"}, "one card"), ({"f1": "2S"}, "upwards")],
)
def test_a_layout_that_play_could_not_leave_is_refused(piles, reason):
    with pytest.raises(Unreadable, match=reason):
        freecell(**piles)


def test_hints_dig_out_a_card_by_way_of_a_cell_and_go_on_to_win():
    game = freecell(t1="JS KS QS", t2="JH KH QH", t3="JD KD QD", t4="JC KC QC", **up_to("T"))
    for _ in range(30):
        game = game if game.is_won else play(game, simple_hint(game))
    assert game.is_won


def test_the_simple_hint_digs_for_a_deeply_buried_card():
    game = dealt("freecell", "10")
    while move := simple_hint(game):
        game = play(game, move)
        assert game.moves < 150
    assert game.is_won
