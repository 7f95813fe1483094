"""What a play can achieve, in a player's words."""

from enum import StrEnum

from games.rules.errors import Translate, gettext_noop


class Gain(StrEnum):
    """The values are stored with hints and reviews."""

    TURN = "turn"
    UP = "up"
    PLACE = "place"
    CLEAR = "clear"
    RUN = "run"
    COLUMN = "column"
    CELL = "cell"
    SUIT = "suit"
    WASTE = "waste"
    NEWS = "news"

    def spoken(self, translate: Translate) -> str:
        return translate(PHRASES[self])


# Each follows "it", "this" or "a move that".
PHRASES = {
    Gain.TURN: gettext_noop("turns a card"),
    Gain.UP: gettext_noop("puts a card on its foundation"),
    Gain.PLACE: gettext_noop("puts a card in its final place"),
    Gain.CLEAR: gettext_noop("clears a card from the table"),
    Gain.RUN: gettext_noop("finishes a run"),
    Gain.COLUMN: gettext_noop("empties a column"),
    Gain.CELL: gettext_noop("frees a cell"),
    Gain.SUIT: gettext_noop("builds in suit"),
    Gain.WASTE: gettext_noop("brings a card from the waste into play"),
    Gain.NEWS: gettext_noop("brings new cards"),
}
