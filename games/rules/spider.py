"""Spider: 104 cards in ten columns, from which each suit leaves as one run from king to ace."""

from collections.abc import Iterator
from itertools import pairwise

from games.rules.base import Rules, Way, locate
from games.rules.cards import (
    NEXT_IN_SUIT,
    RANKS,
    SUITS,
    UNKNOWN,
    Card,
    Named,
    Pile,
    Position,
    count_face_down,
    uncovered,
    with_piles,
)
from games.rules.columns import check_face_down_lie_lowest, check_top_is_face_up, columns_as_grid, emptied
from games.rules.errors import IllegalMove, Unreadable, gettext_noop
from games.rules.gains import Gain
from games.rules.notation import DRAW, write_move
from games.rules.options import Option, Options
from games.rules.shuffle import shuffled
from games.rules.stock import face_down, face_up

COLUMNS = 10
COLUMN_SIZES = (6, 6, 6, 6, 5, 5, 5, 5, 5, 5)
FOUNDATIONS = range(COLUMNS, COLUMNS + 8)
STOCK = FOUNDATIONS.stop
FINISHED_RUNS = {tuple(rank + suit for rank in reversed(RANKS)) for suit in SUITS}
RANK_ABOVE = dict(pairwise(RANKS))
IN_SUIT = 2  # The strongest bond.


def run_on_top(column: Pile) -> int:
    """How many cards run down in one suit."""
    start = len(column) - 1
    while start > 0 and NEXT_IN_SUIT.get(column[start]) == column[start - 1]:
        start -= 1
    return len(column) - max(0, start)


def bond(card: Card, column: Pile) -> int:
    """2 if the card follows the column's top card in suit, 1 if only in rank, and else 0."""
    if not column or RANK_ABOVE.get(card[0]) != column[-1][0]:
        return 0
    return 1 + (card[1] == column[-1][1])


def without_finished_runs(position: Position) -> Position:
    for column in range(COLUMNS):
        if (run := position[column][-len(RANKS) :]) in FINISHED_RUNS:
            foundation = next(pile for pile in FOUNDATIONS if not position[pile])
            left = uncovered(position[column][: -len(RANKS)])
            position = with_piles(position, (column, left), (foundation, run))
    return position


def lacks_cards_to_draw_onto(position: Position) -> bool:
    columns = position[:COLUMNS]
    return not all(columns) and sum(map(len, columns)) >= COLUMNS


class Spider(Rules):
    name = "spider"
    title = "Spider"
    aliases = ("edderkopp", "edderkoppkabal")
    figures = ("placed", "hidden", "clean", "moves")
    round_minutes = 15
    hides_cards = True
    has_a_finish = False
    placing = Gain.RUN
    offered = (Option("suits", (2, 1, 4), "1, 2, 4"),)

    def __init__(self, options: Options) -> None:
        self.options = options
        suits = SUITS[: self.number("suits")] * (len(FOUNDATIONS) // self.number("suits"))
        names = (*(f"t{n + 1}" for n in range(COLUMNS)), *(f"f{n + 1}" for n in range(len(FOUNDATIONS))), "s")
        super().__init__(options, names, [rank + suit for suit in suits for rank in RANKS])

    def deal(self, seed: str) -> Position:
        cards = iter(shuffled(self.cards, seed, 0))
        columns = [uncovered(tuple("*" + next(cards) for _ in range(size))) for size in COLUMN_SIZES]
        return (*columns, *[()] * len(FOUNDATIONS), face_down(tuple(cards)[::-1]))

    def read_layout(self, position: Position) -> Position:
        for name, column in zip(self.pile_names, position[:COLUMNS], strict=False):
            check_top_is_face_up(name, column)
            check_face_down_lie_lowest(name, column)
            if any(column[start : start + len(RANKS)] in FINISHED_RUNS for start in range(len(column))):
                raise Unreadable(gettext_noop("The finished run in {pile} would have left."), pile=name)
        for foundation in FOUNDATIONS:
            if position[foundation] and position[foundation] not in FINISHED_RUNS:
                raise Unreadable(
                    gettext_noop(
                        "Foundation {pile} must be empty, or run from king to ace in one suit, face up."
                    ),
                    pile=self.pile_names[foundation],
                )
        if len(position[STOCK]) % COLUMNS:
            raise Unreadable(
                gettext_noop("The stock holds whole rows of ten cards, not {cards}."),
                cards=len(position[STOCK]),
            )
        return with_piles(position, (STOCK, face_down(position[STOCK])))

    def card_moves(self, position: Position) -> list[str]:
        names, moves = self.pile_names, []
        # The rank on top of each column, or None for one that takes any.
        tops = [column[-1][0] if column else None for column in position[:COLUMNS]]
        for source, column in enumerate(position[:COLUMNS]):
            for cards in range(run_on_top(column), 0, -1):
                wanted = RANK_ABOVE.get(column[-cards][0])
                for target, top in enumerate(tops):
                    if top is None or top == wanted:
                        moves.append(write_move(names[source], cards, names[target]))
        return moves

    def legal(self, position: Position, redeals: int) -> list[str]:
        can_draw = bool(position[STOCK]) and not lacks_cards_to_draw_onto(position)
        return self.card_moves(position) + [DRAW] * can_draw

    def check_move(self, position: Position, source: int, cards: int, target: int) -> None:
        if source >= COLUMNS:
            raise IllegalMove(gettext_noop("A finished run stays where it is."))
        if target == STOCK:
            raise IllegalMove(gettext_noop("Cards cannot be put on the stock."))
        if target >= COLUMNS:
            raise IllegalMove(gettext_noop("A run from king to ace in one suit leaves by itself."))
        if cards > run_on_top(position[source]):
            raise IllegalMove(gettext_noop("Cards move together only if they run down in one suit."))
        if position[target] and not bond(position[source][-cards], position[target]):
            raise IllegalMove(
                gettext_noop("{card} cannot go on {top}: build down by one rank."),
                card=Named(position[source][-cards]),
                top=Named(position[target][-1]),
            )

    def after(self, position: Position, entry: str, redeals: int, seed: str) -> Position:
        played = self._drawn(position) if entry == DRAW else super().after(position, entry, redeals, seed)
        return without_finished_runs(played)

    def is_shuttle(self, position: Position, source: int, cards: int, target: int) -> bool:
        """A column that is emptied for no gain has to be filled again before the next draw."""
        left, lead = position[source][:-cards], position[source][-cards]
        return bond(lead, position[target]) <= bond(lead, left) or (not left and bool(position[STOCK]))

    def placed(self, position: Position) -> int:
        return sum(map(len, position[COLUMNS:STOCK]))

    def hidden(self, position: Position) -> int:
        return count_face_down(position[:COLUMNS])

    def gain(self, before: Position, entry: str, after: Position) -> Gain | None:
        if (gain := super().gain(before, entry, after)) or entry == DRAW:
            return gain
        if emptied(before[:COLUMNS], after[:COLUMNS]):
            return Gain.COLUMN
        source, cards, target = locate(self, entry)
        lead, left = before[source][-cards], before[source][:-cards]
        return Gain.SUIT if bond(lead, left) < bond(lead, before[target]) == IN_SUIT else None

    def grid(self, position: Position) -> list[list[str]]:
        shown = [*position[:COLUMNS], *(pile[:1] for pile in position[COLUMNS:STOCK]), position[STOCK][-1:]]
        return columns_as_grid(self.pile_names, shown)

    def ways(self, position: Position, redeals: int) -> Iterator[Way]:
        """Moves in suit come first. Filling the empty columns and drawing is one step."""
        first_empty = next((column for column in range(COLUMNS) if not position[column]), None)
        moves = []
        for entry in self.card_moves(position):
            source, cards, target = locate(self, entry)
            if position[target] or (target == first_empty and cards < len(position[source])):
                moves.append((-bond(position[source][-cards], position[target]), entry))
        for _, entry in sorted(moves, key=lambda move: move[0]):
            yield Way((entry,), self.after(position, entry, redeals, ""), redeals)
        if position[STOCK]:
            fills = []
            while lacks_cards_to_draw_onto(position):
                fills.append(self._least_harmful_fill(position))
                position = self.after(position, fills[-1], redeals, "")
            drawn = self.after(position, DRAW, redeals, "")
            yield Way((*fills, DRAW), None if any(UNKNOWN in pile for pile in drawn) else drawn, redeals)

    def _least_harmful_fill(self, position: Position) -> str:
        """A move to the first empty column which leaves no other one empty."""
        splits = [
            (bond(column[-cards], column[:-cards]), -cards, source)
            for source, column in enumerate(position[:COLUMNS])
            if (cards := min(run_on_top(column), len(column) - 1)) > 0
        ]
        _, fewer, source = min(splits)
        return write_move(self.pile_names[source], -fewer, self.pile_names[position.index(())])

    def _drawn(self, position: Position) -> Position:
        stock = position[STOCK]
        if not stock:
            raise IllegalMove(gettext_noop("The stock is empty."))
        if lacks_cards_to_draw_onto(position):
            raise IllegalMove(
                gettext_noop("Each column needs a card before you draw, and {pile} is empty."),
                pile=self.pile_names[position.index(())],
            )
        row = face_up(stock[: -COLUMNS - 1 : -1])
        columns = ((*column, card) for column, card in zip(position, row, strict=False))
        return (*columns, *position[COLUMNS:STOCK], stock[:-COLUMNS])
