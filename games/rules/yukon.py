"""Yukon: any face-up card moves with all that lies on it."""

from games.rules.base import Options, Rules
from games.rules.cards import (
    DECK,
    NEXT_IN_SUIT,
    RANKS,
    SUITS,
    Card,
    Named,
    Pile,
    Position,
    is_face_down,
    is_red,
)
from games.rules.errors import IllegalMove, Unreadable, gettext_noop
from games.rules.notation import write_move
from games.rules.shuffle import shuffled

COLUMNS = 7
COLUMN_SIZES = (1, 6, 7, 8, 9, 10, 11)
PILE_NAMES = (*(f"t{n}" for n in range(1, 8)), *(f"f{n}" for n in range(1, 5)))
KINGS = tuple("K" + suit for suit in SUITS)
TAKES = {
    top: tuple(
        card
        for card in DECK
        if RANKS.index(card[0]) == RANKS.index(top[0]) - 1 and is_red(card) != is_red(top)
    )
    for top in DECK
}


def column_takes(column: Pile) -> tuple[Card, ...]:
    return TAKES.get(column[-1], ()) if column else KINGS


def foundation_takes(position: Position, foundation: int) -> Card | None:
    pile = position[foundation]
    return NEXT_IN_SUIT.get(pile[-1]) if pile else "A" + SUITS[foundation - COLUMNS]


class Yukon(Rules):
    name = "yukon"
    title = "Yukon"
    hides_cards = True

    def __init__(self, options: Options) -> None:
        super().__init__(options, PILE_NAMES, DECK)

    def deal(self, seed: str) -> Position:
        cards = iter(shuffled(DECK, seed, 0))
        columns = (
            tuple(("*" if depth < face_down else "") + next(cards) for depth in range(size))
            for face_down, size in enumerate(COLUMN_SIZES)
        )
        return (*columns, (), (), (), ())

    def read_layout(self, position: Position) -> Position:
        for name, suit, pile in zip(PILE_NAMES[COLUMNS:], SUITS, position[COLUMNS:], strict=True):
            if pile != tuple(rank + suit for rank in RANKS[: len(pile)]):
                raise Unreadable(
                    gettext_noop("Foundation {pile} must run upwards from {ace}, face up."),
                    pile=name,
                    ace=Named("A" + suit),
                )
        for name, pile in zip(PILE_NAMES, position, strict=True):
            face_down = [is_face_down(card) for card in pile]
            if face_down != sorted(face_down, reverse=True):
                raise Unreadable(
                    gettext_noop("In {pile}, a face-down card lies on a face-up one."), pile=name
                )
        return tuple((*pile[:-1], pile[-1].removeprefix("*")) if pile else () for pile in position)

    def card_moves(self, position: Position) -> list[str]:
        takers: dict[Card | None, list[int]] = {}
        for target in range(COLUMNS, len(position)):
            takers[foundation_takes(position, target)] = [target]
        for target in range(COLUMNS):
            for card in column_takes(position[target]):
                takers.setdefault(card, []).append(target)
        moves = []
        for source in range(COLUMNS):
            cards = len(position[source])
            for card in position[source]:
                if card in takers:
                    for target in takers[card]:
                        if target != source and (target < COLUMNS or cards == 1):
                            moves.append(write_move(PILE_NAMES[source], cards, PILE_NAMES[target]))
                cards -= 1
        return moves

    def check_move(self, position: Position, source: int, cards: int, target: int) -> None:
        lead = position[source][-cards]  # The cards on top of it ride along in any order.
        if source >= COLUMNS:
            raise IllegalMove(gettext_noop("A card on a foundation never comes down."))
        if target >= COLUMNS:
            if cards > 1:
                raise IllegalMove(gettext_noop("A foundation takes one card at a time."))
            wanted = foundation_takes(position, target)
            if wanted is None:
                raise IllegalMove(gettext_noop("That foundation is complete."))
            if lead != wanted:
                raise IllegalMove(
                    gettext_noop("That foundation needs {wanted}, not {card}."),
                    wanted=Named(wanted),
                    card=Named(lead),
                )
        elif lead not in column_takes(position[target]):
            if not position[target]:
                raise IllegalMove(gettext_noop("An empty column takes a king, not {card}."), card=Named(lead))
            raise IllegalMove(
                gettext_noop("{card} cannot go on {top}: build down in alternating colours."),
                card=Named(lead),
                top=Named(position[target][-1]),
            )

    def is_shuttle(self, position: Position, source: int, cards: int, target: int) -> bool:
        return target < COLUMNS and position[source][-cards] in column_takes(position[source][:-cards])

    def placed(self, position: Position) -> int:
        return sum(map(len, position[COLUMNS:]))

    def grid(self, position: Position) -> list[list[str]]:
        shown = [*position[:COLUMNS], *(pile[-1:] for pile in position[COLUMNS:])]
        depth = max(map(len, shown))
        rows = (
            [pile[row] if row < len(pile) else "" if row else "·" for pile in shown] for row in range(depth)
        )
        return [list(PILE_NAMES), *rows]
