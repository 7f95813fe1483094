"""Cards are their own notation: `TS` face up, `*4D` face down, and `??` with a face that is not known."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.errors import Translate, Unreadable, gettext_noop, quoted

Card = str
Pile = tuple[Card, ...]
Position = tuple[Pile, ...]

RANKS = "A23456789TJQK"
SUITS = "SHDC"
SYMBOLS = "♠♥♦♣"
UNKNOWN = "??"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
NEXT_IN_SUIT = {card: RANKS[RANKS.index(card[0]) + 1] + card[1] for card in DECK if card[0] != "K"}

SUIT_NAMES = {
    "S": gettext_noop("the {rank} of spades"),
    "H": gettext_noop("the {rank} of hearts"),
    "D": gettext_noop("the {rank} of diamonds"),
    "C": gettext_noop("the {rank} of clubs"),
}
RANK_NAMES = {
    "A": gettext_noop("ace"),
    "J": gettext_noop("jack"),
    "Q": gettext_noop("queen"),
    "K": gettext_noop("king"),
}
# U+FE0E and U+FE0F follow a suit that was typed on a phone's emoji keyboard.
TYPED_SUITS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")


def is_red(card: Card) -> bool:
    return card[1] in "HD"


def is_face_down(card: Card) -> bool:
    return card[0] in "*?"


def count_face_down(piles: Iterable[Pile]) -> int:
    return "".join(map("".join, piles)).count("*")


def masked(pile: Pile) -> Pile:
    """The pile as a player sees it."""
    if "*" not in "".join(pile):
        return pile
    return tuple([UNKNOWN if card[0] == "*" else card for card in pile])


def with_piles(position: Position, *changes: tuple[int, Pile]) -> Position:
    piles = list(position)
    for index, pile in changes:
        piles[index] = pile
    return tuple(piles)


def uncovered(pile: Pile) -> Pile:
    """The pile with its top card face up."""
    return (*pile[:-1], pile[-1][1:]) if pile and pile[-1][0] == "*" else pile


def moved(position: Position, source: int, cards: int, target: int) -> Position:
    """The position after a legal card move, with an uncovered card turned up."""
    piles, pile = list(position), position[source]
    piles[source], piles[target] = uncovered(pile[:-cards]), position[target] + pile[-cards:]
    return tuple(piles)


def read_card(typed: object) -> Card:
    if isinstance(typed, str):
        card = "".join(typed.split()).upper().translate(TYPED_SUITS).replace("10", "T")
        if card.removeprefix("*") in DECK:
            return card
    raise Unreadable(
        gettext_noop("{card} is not a card. Write cards like TS, 10H or 6♥."), card=quoted(typed)
    )


@dataclass(frozen=True, slots=True)
class Named:
    """A face-up card in a sentence: "the queen of hearts"."""

    card: Card

    def spoken(self, translate: Translate) -> str:
        rank, suit = self.card[0], self.card[1]
        name = translate(RANK_NAMES[rank]) if rank in RANK_NAMES else rank.replace("T", "10")
        return translate(SUIT_NAMES[suit]).format(rank=name)
