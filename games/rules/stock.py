"""A stock that is turned onto a waste, and back again. Both lie bottom first, like every pile."""

from games.rules.cards import Pile, is_face_down
from games.rules.errors import IllegalMove, Unreadable, gettext_noop
from games.rules.notation import DRAW, REDEAL


def face_up(cards: Pile) -> Pile:
    return tuple([card.removeprefix("*") for card in cards])


def face_down(cards: Pile) -> Pile:
    return tuple(["*" + card.removeprefix("*") for card in cards])


def turn_of(stock: Pile, waste: Pile, has_redeal: bool) -> str | None:
    """What a tap on the stock does."""
    if stock:
        return DRAW
    return REDEAL if waste and has_redeal else None


def check_waste_is_face_up(waste: Pile) -> None:
    if any(map(is_face_down, waste)):
        raise Unreadable(gettext_noop("All of the waste lies face up."))


def drawn(stock: Pile, waste: Pile, cards: int) -> tuple[Pile, Pile]:
    """The cards are turned one at a time, so the last of them ends on top."""
    if not stock:
        raise IllegalMove(gettext_noop("The stock is empty."))
    return stock[:-cards], waste + face_up(stock[: -cards - 1 : -1])


def turned_over(stock: Pile, waste: Pile) -> Pile:
    """The new stock of a redeal, whose cards come in the same order as before."""
    if stock:
        raise IllegalMove(gettext_noop("You can turn the waste over only when the stock is empty."))
    if not waste:
        raise IllegalMove(gettext_noop("There are no cards left to turn over."))
    return face_down(waste[::-1])
