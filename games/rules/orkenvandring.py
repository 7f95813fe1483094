"""Ørkenvandring: every gap takes the next card of its left neighbour's suit."""

from games.rules.base import Rules
from games.rules.cards import DECK, NEXT_IN_SUIT, SUITS, Card, Named, Pile, Position, is_face_down
from games.rules.errors import IllegalMove, Unreadable, gettext_noop
from games.rules.notation import REDEAL
from games.rules.options import Option, Options, redeals_option
from games.rules.shuffle import shuffled

WIDTH = 13
ROW_NAMES = "abcdefgh"
TWOS = tuple("2" + suit for suit in SUITS)
WITHOUT_ACES = tuple(card for card in DECK if card[0] != "A")
GAP: Pile = ()
# One shared pile for each card keeps a position down to one tuple of pointers.
CELLS = {card: (card,) for card in WITHOUT_ACES}


class Orkenvandring(Rules):
    name = "orkenvandring"
    title = "Ørkenvandring"
    is_original = True
    figures = ("placed", "clean", "redeals", "moves")
    offers_redeals = True
    offered = (
        Option("aces", (True, False), "true, false"),
        Option("suits", ("free", "fixed"), '"free", "fixed"'),
        redeals_option(3, unlimited=True),
        Option("shuffle", (True, False), "true, false"),
        Option("decks", (1, 2), "1, 2"),
    )

    def __init__(self, options: Options) -> None:
        self.options = options
        self.decks = self.number("decks")
        self.redeal_depends_on_round = bool(options["shuffle"])
        self.rows = 4 * self.decks
        self.starters = [
            (TWOS[row % 4],) if options["suits"] == "fixed" else TWOS for row in range(self.rows)
        ]
        names = [f"{row}{column}" for row in ROW_NAMES[: self.rows] for column in range(1, WIDTH + 1)]
        super().__init__(options, names, WITHOUT_ACES * self.decks)

    def deal(self, seed: str) -> Position:
        if self.options["aces"]:
            return lay_out([()] * self.rows, shuffled(self.cards, seed, 0))
        return tuple(CELLS.get(card, GAP) for card in shuffled(DECK * self.decks, seed, 0))

    def read_layout(self, position: Position) -> Position:
        for name, cell in zip(self.pile_names, position, strict=True):
            if len(cell) > 1 or any(map(is_face_down, cell)):
                raise Unreadable(gettext_noop("Cell {pile} holds one face-up card, or none."), pile=name)
        return position

    def takes(self, position: Position, cell: int) -> tuple[Card, ...]:
        """The cards that fit in a cell, whatever lies there now."""
        if cell % WIDTH == 0:
            return self.starters[cell // WIDTH]
        left = position[cell - 1]
        return (NEXT_IN_SUIT[left[0]],) if left and left[0][0] != "K" else ()

    def card_moves(self, position: Position) -> list[str]:
        names, moves, gap = self.pile_names, [], -1
        for _ in range(self.rows):
            gap = position.index(GAP, gap + 1)
            for card in self.takes(position, gap):
                source = -1
                for _ in range(self.decks):
                    source = position.index(CELLS[card], source + 1)
                    moves.append(f"{names[source]}-{names[gap]}")
        return moves

    def check_move(self, position: Position, source: int, cards: int, target: int) -> None:
        card = position[source][0]
        if position[target]:
            raise IllegalMove(gettext_noop("A card can only move into a gap."))
        wanted = self.takes(position, target)
        if card in wanted:
            return
        if len(wanted) == 1:
            raise IllegalMove(
                gettext_noop("That gap takes {wanted}, not {card}."),
                wanted=Named(wanted[0]),
                card=Named(card),
            )
        if wanted:
            raise IllegalMove(gettext_noop("A row starts with a two, not {card}."), card=Named(card))
        if position[target - 1]:
            raise IllegalMove(gettext_noop("A gap after a king takes nothing."))
        raise IllegalMove(gettext_noop("A gap after another gap takes nothing."))

    def is_shuttle(self, position: Position, source: int, cards: int, target: int) -> bool:
        return position[source][0] in self.takes(position, source)

    def run_length(self, position: Position, row: int) -> int:
        start = cell = row * WIDTH
        if not position[start] or position[start][0] not in self.starters[row]:
            return 0
        # A king has no successor, so a run stops short of the row's last cell.
        while position[cell + 1] and position[cell + 1][0] == NEXT_IN_SUIT.get(position[cell][0]):
            cell += 1
        return cell + 1 - start

    def placed(self, position: Position) -> int:
        return sum([self.run_length(position, row) for row in range(self.rows)])

    def legal(self, position: Position, redeals: int) -> list[str]:
        return self.card_moves(position) or ([REDEAL] if self.has_redeal(redeals) else [])

    def after(self, position: Position, entry: str, redeals: int, seed: str) -> Position:
        if entry == REDEAL and self.has_redeal(redeals) and self.card_moves(position):
            raise IllegalMove(gettext_noop("You can redeal only when no card can move."))
        return super().after(position, entry, redeals, seed)

    def cost(self, entry: str) -> int:
        return 0 if entry == REDEAL else 1

    def can_undo(self, entry: str) -> bool:
        return entry != REDEAL

    def redeal(self, position: Position, seed: str, round_number: int) -> Position:
        runs: list[Position] = []
        gathered: list[Card] = []
        for row in range(self.rows):
            cells, run = position[row * WIDTH : (row + 1) * WIDTH], self.run_length(position, row)
            runs.append(cells[:run])
            gathered += [cell[0] for cell in cells[run:] if cell]
        return lay_out(runs, shuffled(gathered, seed, round_number) if self.options["shuffle"] else gathered)

    def grid(self, position: Position) -> list[list[str]]:
        rows = (
            [name, *(cell[0] if cell else "·" for cell in position[row * WIDTH : (row + 1) * WIDTH])]
            for row, name in enumerate(ROW_NAMES[: self.rows])
        )
        return [["", *map(str, range(1, WIDTH + 1))], *rows]


def lay_out(runs: list[Position], cards: list[Card]) -> Position:
    """Each row gets its run, one gap, and cards to its end."""
    remaining = iter(cards)
    cells: list[Pile] = []
    for run in runs:
        cells += [*run, GAP, *(CELLS[next(remaining)] for _ in range(WIDTH - 1 - len(run)))]
    return tuple(cells)
