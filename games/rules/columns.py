"""What the games share whose columns build down in alternating colours, and whose suits build up."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from games.rules.base import Rules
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
from games.rules.gains import Gain
from games.rules.notation import write_move
from games.rules.options import Options

KINGS = tuple("K" + suit for suit in SUITS)
TAKES = {
    top: tuple(
        card
        for card in DECK
        if RANKS.index(card[0]) == RANKS.index(top[0]) - 1 and is_red(card) != is_red(top)
    )
    for top in DECK
}


def column_takes(column: Pile, starters: tuple[Card, ...] = KINGS) -> tuple[Card, ...]:
    return TAKES.get(column[-1], ()) if column else starters


def check_face_down_lie_lowest(name: str, column: Pile) -> None:
    face_down = [is_face_down(card) for card in column]
    if face_down != sorted(face_down, reverse=True):
        raise Unreadable(gettext_noop("In {pile}, a face-down card lies on a face-up one."), pile=name)


def check_top_is_face_up(name: str, column: Pile) -> None:
    if column and is_face_down(column[-1]):
        raise Unreadable(gettext_noop("The top card of {pile} must be face up."), pile=name)


def emptied(before: Sequence[Pile], after: Sequence[Pile]) -> bool:
    return after.count(()) > before.count(())


def columns_as_grid(names: Sequence[str], piles: Sequence[Pile]) -> list[list[str]]:
    depth = max(map(len, piles))
    rows = ([pile[row] if row < len(pile) else "" if row else "·" for pile in piles] for row in range(depth))
    return [list(names), *rows]


class AlternatingColumns(Rules):
    """The piles are the columns, then the four foundations, then any others."""

    placing = Gain.UP
    # What an empty column takes.
    starters: ClassVar[tuple[Card, ...]] = KINGS

    def __init__(self, options: Options, columns: int, others: Sequence[str] = ()) -> None:
        self._columns, self._foundations = range(columns), range(columns, columns + 4)
        names = (*(f"t{n + 1}" for n in self._columns), "f1", "f2", "f3", "f4", *others)
        super().__init__(options, names, DECK)

    def placed(self, position: Position) -> int:
        return sum(map(len, position[self._foundations.start : self._foundations.stop]))

    def read_layout(self, position: Position) -> Position:
        for foundation, suit in zip(self._foundations, SUITS, strict=True):
            pile = position[foundation]
            if pile != tuple(rank + suit for rank in RANKS[: len(pile)]):
                raise Unreadable(
                    gettext_noop("Foundation {pile} must run upwards from {ace}, face up."),
                    pile=self.pile_names[foundation],
                    ace=Named("A" + suit),
                )
        for column in self._columns:
            check_face_down_lie_lowest(self.pile_names[column], position[column])
        return position

    def is_shuttle(self, position: Position, source: int, cards: int, target: int) -> bool:
        if target not in self._columns or source not in self._columns:
            return source in self._foundations
        return position[source][-cards] in column_takes(position[source][:-cards], self.starters)

    def gain(self, before: Position, entry: str, after: Position) -> Gain | None:
        columns = len(self._columns)
        lesser = Gain.COLUMN if emptied(before[:columns], after[:columns]) else None
        return super().gain(before, entry, after) or lesser

    def grid(self, position: Position) -> list[list[str]]:
        shown = [pile if index in self._columns else pile[-1:] for index, pile in enumerate(position)]
        return columns_as_grid(self.pile_names, shown)

    def _foundation_takes(self, position: Position, foundation: int) -> Card | None:
        pile = position[foundation]
        return NEXT_IN_SUIT.get(pile[-1]) if pile else "A" + SUITS[foundation - self._foundations.start]

    def _takers(self, position: Position) -> dict[Card | None, list[int]]:
        """The piles that would take each card, its foundation first."""
        takers = {self._foundation_takes(position, target): [target] for target in self._foundations}
        for target in self._columns:
            for card in column_takes(position[target], self.starters):
                takers.setdefault(card, []).append(target)
        return takers

    def _liftable(self, column: Pile) -> Pile:
        """The top of a column, as far down as cards can move together if they are face up."""
        return column

    def _moves_from(self, position: Position, tops: Iterable[int] = ()) -> list[str]:
        """The moves of a column's cards with all on them, and of the top cards of these piles."""
        names, columns, takers, moves = self.pile_names, len(self._columns), self._takers(position), []
        for source in (*self._columns, *tops):
            pile = self._liftable(position[source]) if source < columns else position[source][-1:]
            cards = len(pile)
            for card in pile:
                if card in takers:
                    for target in takers[card]:
                        if target != source and (target < columns or cards == 1):
                            moves.append(write_move(names[source], cards, names[target]))
                cards -= 1
        return moves

    def _check_landing(self, position: Position, lead: Card, cards: int, target: int) -> None:
        """Raise IllegalMove unless a column or a foundation takes so many cards that start with `lead`."""
        if target in self._foundations:
            if cards > 1:
                raise IllegalMove(gettext_noop("A foundation takes one card at a time."))
            wanted = self._foundation_takes(position, target)
            if wanted is None:
                raise IllegalMove(gettext_noop("That foundation is complete."))
            if lead != wanted:
                raise IllegalMove(
                    gettext_noop("That foundation needs {wanted}, not {card}."),
                    wanted=Named(wanted),
                    card=Named(lead),
                )
        elif lead not in column_takes(position[target], self.starters):
            if not position[target]:
                raise IllegalMove(gettext_noop("An empty column takes a king, not {card}."), card=Named(lead))
            raise IllegalMove(
                gettext_noop("{card} cannot go on {top}: build down in alternating colours."),
                card=Named(lead),
                top=Named(position[target][-1]),
            )
