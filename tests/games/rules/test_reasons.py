import pytest

from games.rules.errors import gettext_noop
from games.rules.gains import Gain
from games.rules.game import play
from games.rules.hints import way_forward
from games.rules.memory import Knowledge
from games.rules.reasons import Reason, reason_for
from tests.games.rules.test_hints import IDLE
from tests.games.rules.test_orkenvandring import stuck
from tests.games.rules.test_pyramid import pyramid
from tests.support.games import dealt, klondike, yukon


def said(game, *line):
    known = Knowledge.of(game)
    return reason_for(known, line or way_forward(known)).spoken(gettext_noop)


def test_a_reason_is_the_first_gain_along_the_line():
    assert said(yukon(t1="AS", t2="*3C 8H", t3="9C", t7="2D")) == "It turns a card."
    assert said(yukon(t1="8H", t3="9C", t7="2D"), "t1-t3") == "It empties a column."
    shuttle = yukon("8S", t1="9S 8H", t2="9C", **IDLE)
    assert said(shuttle) == "It leads to a move that puts a card on its foundation."
    assert said(shuttle, "t1-t2") == "It gains nothing yet, but opens other moves."


def test_each_game_has_its_own_gains():
    assert said(klondike(t1="9S", t7="2D", w="8H"), "w-t1") == "It brings a card from the waste into play."
    assert said(play(dealt("freecell"), "t1-c1"), "t2-c2") == "It gains nothing yet, but opens other moves."
    assert said(dealt("spider"), "draw") == said(stuck(), "redeal") == "It brings new cards."
    assert said(pyramid(p1="4C", w="9D")) == "It clears a card from the table."


@pytest.mark.parametrize("reason", [Reason(), *(Reason(gain, now) for gain in Gain for now in (True, False))])
def test_a_stored_reason_reads_back(reason):
    assert Reason.read(reason.code) == reason
    assert len(reason.code) <= 16
