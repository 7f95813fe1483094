"""Klondike: seven columns, and a stock that is turned one or three cards at a time."""

from collections.abc import Iterator

from games.rules.base import Way, locate
from games.rules.cards import DECK, UNKNOWN, Position, count_face_down, moved, with_piles
from games.rules.columns import AlternatingColumns, check_top_is_face_up
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.gains import Gain
from games.rules.notation import DRAW, REDEAL, write_move
from games.rules.options import Option, Options, redeals_option
from games.rules.shuffle import shuffled
from games.rules.stock import check_waste_is_face_up, drawn, face_down, turn_of, turned_over

COLUMNS = 7
STOCK, WASTE = 11, 12


class Klondike(AlternatingColumns):
    name = "klondike"
    title = gettext_noop("Klondike")
    is_best_known = True
    aliases = ("7er kabal", "7-er kabal", "syverkabal", "sjuerkabal")
    figures = ("placed", "hidden", "clean", "moves")
    round_minutes = 6
    hides_cards = True
    offers_redeals = True
    offered = (Option("draw", (1, 3), "1, 3"), redeals_option("unlimited", unlimited=True))

    def __init__(self, options: Options) -> None:
        super().__init__(options, COLUMNS, ("s", "w"))

    def deal(self, seed: str) -> Position:
        cards = iter(shuffled(DECK, seed, 0))
        columns = [(*("*" + next(cards) for _ in range(down)), next(cards)) for down in range(COLUMNS)]
        return (*columns, (), (), (), (), face_down(tuple(cards)[::-1]), ())

    def read_layout(self, position: Position) -> Position:
        for column in self._columns:
            check_top_is_face_up(self.pile_names[column], position[column])
        check_waste_is_face_up(position[WASTE])
        return with_piles(super().read_layout(position), (STOCK, face_down(position[STOCK])))

    def card_moves(self, position: Position) -> list[str]:
        return self._moves_from(position, (WASTE, *self._foundations))

    def legal(self, position: Position, redeals: int) -> list[str]:
        turn = self._turn(position, redeals)
        return self.card_moves(position) + ([turn] if turn else [])

    def check_move(self, position: Position, source: int, cards: int, target: int) -> None:
        if target >= STOCK:
            raise IllegalMove(gettext_noop("Cards cannot be put on the stock or the waste."))
        if source >= COLUMNS and cards > 1:
            raise IllegalMove(
                gettext_noop("Only the top card of {pile} can move."), pile=self.pile_names[source]
            )
        self._check_landing(position, position[source][-cards], cards, target)

    def after(self, position: Position, entry: str, redeals: int, seed: str) -> Position:
        if entry == DRAW:
            return (*position[:STOCK], *drawn(position[STOCK], position[WASTE], self.number("draw")))
        return super().after(position, entry, redeals, seed)

    def redeal(self, position: Position, seed: str, round_number: int) -> Position:
        return (*position[:STOCK], turned_over(position[STOCK], position[WASTE]), ())

    def hidden(self, position: Position) -> int:
        return count_face_down(position[:COLUMNS])

    def gain(self, before: Position, entry: str, after: Position) -> Gain | None:
        return super().gain(before, entry, after) or (Gain.WASTE if entry.startswith("w-") else None)

    def ways(self, position: Position, redeals: int) -> Iterator[Way]:
        """Turning to a card and playing it is one step, so the places in the stock multiply nothing."""
        for move in self._moves_from(position, self._foundations):
            yield Way((move,), moved(position, *locate(self, move)), redeals)
        takers, turns, met = self._takers(position), list[str](), set()
        counts_redeals = self.options["redeals"] != "unlimited"
        while (waste := position[WASTE]) not in met:
            met.add(waste)
            for target in takers.get(waste[-1], ()) if waste else ():
                move = write_move("w", 1, self.pile_names[target])
                yield Way((*turns, move), moved(position, WASTE, 1, target), redeals)
            if (turn := self._turn(position, redeals)) is None:
                return
            turns.append(turn)
            position = self.after(position, turn, redeals, "")
            redeals += counts_redeals and turn == REDEAL
            if UNKNOWN in position[WASTE]:
                yield Way(tuple(turns), None, redeals)
                return

    def _turn(self, position: Position, redeals: int) -> str | None:
        return turn_of(position[STOCK], position[WASTE], self.has_redeal(redeals))
