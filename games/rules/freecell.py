"""FreeCell: every card is face up, and a few cells hold one card each while the columns are sorted."""

from collections.abc import Iterator

from games.rules.base import Way, locate
from games.rules.cards import DECK, RANKS, Card, Named, Pile, Position, is_face_down, moved
from games.rules.columns import TAKES, AlternatingColumns, emptied
from games.rules.errors import IllegalMove, Unreadable, gettext_noop
from games.rules.gains import Gain
from games.rules.notation import card_move, write_move
from games.rules.options import Option, Options
from games.rules.shuffle import shuffled

COLUMNS = 8
COLUMN_SIZES = (7, 7, 7, 7, 6, 6, 6, 6)
FIRST_CELL = COLUMNS + 4
LAST_NUMBER = 1_000_000


def numbered_deal(number: int) -> list[Card]:
    """The cards of a classic numbered deal, in the order in which they are dealt across the columns."""
    cards, dealt, state = [rank + suit for rank in RANKS for suit in "CDHS"], [], number
    while cards:
        state = (214013 * state + 2531011) % 2**31
        index = (state >> 16) % len(cards)
        cards[index], cards[-1] = cards[-1], cards[index]
        dealt.append(cards.pop())
    return dealt


def run_on_top(column: Pile) -> Pile:
    start = max(0, len(column) - 1)
    while start and column[start] in TAKES[column[start - 1]]:
        start -= 1
    return column[start:]


def longest_move(position: Position, target: int) -> int:
    """As many cards as could be carried one by one, by way of the empty cells and the other empty columns."""
    columns = sum(not position[column] for column in range(COLUMNS) if column != target)
    return (1 + position[FIRST_CELL:].count(())) << columns


class FreeCell(AlternatingColumns):
    name = "freecell"
    title = "FreeCell"
    figures = ("placed", "clean", "moves")
    round_minutes = 7
    offered = (
        Option("cells", (4, 3, 2, 1, 0), "0…4"),
        Option("number", (None,), "1…1000000, null", numbers=range(1, LAST_NUMBER + 1)),
    )
    starters = DECK

    def __init__(self, options: Options) -> None:
        self.options = options
        super().__init__(options, COLUMNS, [f"c{n + 1}" for n in range(self.number("cells"))])
        self._cells = range(FIRST_CELL, len(self.pile_names))
        self.needs_seed = not self.number("number")

    @property
    def next_options(self) -> Options:
        """Players work through the numbered deals in order."""
        following = None if self.needs_seed else self.number("number") % LAST_NUMBER + 1
        return self.options | {"number": following}

    def deal(self, seed: str) -> Position:
        if self.needs_seed:
            cards = iter(shuffled(DECK, seed, 0))
            columns = [tuple(next(cards) for _ in range(size)) for size in COLUMN_SIZES]
        else:
            across = numbered_deal(self.number("number"))
            columns = [tuple(across[column::COLUMNS]) for column in self._columns]
        return (*columns, *[()] * (len(self.pile_names) - COLUMNS))

    def read_layout(self, position: Position) -> Position:
        if any(is_face_down(card) for pile in position for card in pile):
            raise Unreadable(gettext_noop("In {game} every card lies face up."), game=self.title)
        for cell in self._cells:
            if len(position[cell]) > 1:
                raise Unreadable(
                    gettext_noop("There is room for only one card in {pile}."), pile=self.pile_names[cell]
                )
        return super().read_layout(position)

    def card_moves(self, position: Position) -> list[str]:
        names = self.pile_names
        built = [
            entry
            for entry in self._moves_from(position, self._cells)
            if (move := card_move(entry)).cards == 1
            or move.cards <= longest_move(position, self.pile_index[move.target])
        ]
        free = [names[cell] for cell in self._cells if not position[cell]]
        sources = [names[source] for source in (*self._columns, *self._cells) if position[source]]
        return built + [write_move(source, 1, cell) for source in sources for cell in free]

    def check_move(self, position: Position, source: int, cards: int, target: int) -> None:
        if source in self._foundations:
            raise IllegalMove(gettext_noop("A card on a foundation never comes down."))
        if target in self._cells:
            if position[target]:
                raise IllegalMove(gettext_noop("That cell holds {card}."), card=Named(position[target][0]))
            if cards > 1:
                raise IllegalMove(gettext_noop("A cell holds only one card."))
            return
        if cards > len(run_on_top(position[source])):
            raise IllegalMove(
                gettext_noop("Cards move together only if they run down in alternating colours.")
            )
        self._check_landing(position, position[source][-cards], cards, target)
        if cards > (most := longest_move(position, target)):
            raise IllegalMove(
                gettext_noop("There is room to move only {most} at a time, not {cards}."),
                most=most,
                cards=cards,
            )

    def is_shuttle(self, position: Position, source: int, cards: int, target: int) -> bool:
        if target in self._foundations:
            return False
        if target in self._cells or not position[target]:
            return True
        return source in self._columns and cards < len(run_on_top(position[source]))

    def gain(self, before: Position, entry: str, after: Position) -> Gain | None:
        lesser = Gain.CELL if emptied(before[FIRST_CELL:], after[FIRST_CELL:]) else None
        return super().gain(before, entry, after) or lesser

    def ways(self, position: Position, redeals: int) -> Iterator[Way]:
        """One empty cell or column is as good as another, and so is the place of a card that lies alone.

        Digging out a card for its foundation is one step too, since that is often far beyond a hint's reach.
        """
        first_free = [
            next((pile for pile in piles if not position[pile]), None)
            for piles in (self._columns, self._cells)
        ]
        for entry in self.card_moves(position):
            source, cards, target = locate(self, entry)
            if not position[target] and target not in self._foundations:
                is_idle = cards == len(position[source]) and (source in self._cells) == (
                    target in self._cells
                )
                if is_idle or target not in first_free:
                    continue
            yield Way((entry,), moved(position, source, cards, target), redeals)
        wanted = {self._foundation_takes(position, foundation) for foundation in self._foundations}
        digs = (
            self._dig(position, column) for column in self._columns if wanted & set(position[column][:-1])
        )
        yield from sorted(filter(None, digs), key=lambda way: len(way.entries))

    def _dig(self, position: Position, column: int) -> Way | None:
        """Takes from a column until one of its cards goes up, using as little room as it can."""
        entries, placed = [], self.placed(position)

        def room_taken(move: tuple[int, int, int]) -> int:
            target = move[2]
            return -1 if target in self._foundations else 0 if position[target] else 1 + (target < COLUMNS)

        while self.placed(position) == placed:
            moves = [
                move for entry in self.card_moves(position) if (move := locate(self, entry))[0] == column
            ]
            if not moves:
                return None
            _, cards, target = min(moves, key=room_taken)
            entries.append(write_move(self.pile_names[column], cards, self.pile_names[target]))
            position = moved(position, column, cards, target)
        return Way(tuple(entries), position, 0)

    def _liftable(self, column: Pile) -> Pile:
        return run_on_top(column)
