"""Pyramid: free cards are taken away in pairs that add up to 13, and kings alone."""

from collections.abc import Iterator
from itertools import combinations

from games.rules.base import Rules, Way, locate
from games.rules.cards import DECK, RANKS, UNKNOWN, Named, Position, is_face_down, uncovered, with_piles
from games.rules.errors import IllegalMove, Unreadable, gettext_noop
from games.rules.gains import Gain
from games.rules.notation import DRAW, is_pair, write_move
from games.rules.options import Options, redeals_option
from games.rules.shuffle import shuffled
from games.rules.stock import check_waste_is_face_up, drawn, face_down, turn_of, turned_over

ROWS, PLACES = 7, 28
# In this order, any two piles are in the order in which their pair is written.
WASTE, STOCK, DISCARD = PLACES, PLACES + 1, PLACES + 2
ROW_OF = [row for row in range(ROWS) for _ in range(row + 1)]
COVERED_BY = [
    (place + row + 1, place + row + 2) if row < ROWS - 1 else () for place, row in enumerate(ROW_OF)
]
WORTH = {rank: worth for worth, rank in enumerate(RANKS, 1)}
TOTAL = 13


def is_covered(position: Position, pile: int) -> bool:
    return pile < PLACES and any(position[place] for place in COVERED_BY[pile])


class Pyramid(Rules):
    name = "pyramid"
    title = gettext_noop("Pyramid")
    aliases = ("pyramide", "pyramiden")
    figures = ("placed", "clean", "moves")
    round_minutes = 5
    hides_cards = True
    offers_redeals = True
    has_a_finish = False
    placing = Gain.CLEAR
    offered = (redeals_option(2, unlimited=False),)

    def __init__(self, options: Options) -> None:
        super().__init__(options, (*(f"p{n + 1}" for n in range(PLACES)), "w", "s", "f1"), DECK)
        self.goal = PLACES

    def deal(self, seed: str) -> Position:
        cards = tuple(shuffled(DECK, seed, 0))
        return (*((card,) for card in cards[:PLACES]), (), uncovered(face_down(cards[PLACES:][::-1])), ())

    def read_layout(self, position: Position) -> Position:
        for pile in (*range(PLACES), DISCARD):
            name = self.pile_names[pile]
            if any(map(is_face_down, position[pile])):
                raise Unreadable(gettext_noop("All of {pile} lies face up."), pile=name)
            if pile < PLACES and len(position[pile]) > 1:
                raise Unreadable(gettext_noop("There is room for only one card in {pile}."), pile=name)
            if not position[pile] and is_covered(position, pile):
                raise Unreadable(
                    gettext_noop("The card in {pile} cannot be gone while another covers it."), pile=name
                )
        check_waste_is_face_up(position[WASTE])
        return with_piles(position, (STOCK, uncovered(face_down(position[STOCK]))))

    def card_moves(self, position: Position) -> list[str]:
        names = self.pile_names
        free = [
            (names[pile], WORTH.get(position[pile][-1][0], 0))
            for pile in range(DISCARD)
            if position[pile] and not is_covered(position, pile)
        ]
        kings = [write_move(name, 1, names[DISCARD]) for name, worth in free if worth == TOTAL]
        pairs = combinations([(name, worth) for name, worth in free if worth], 2)
        return kings + [f"{one}+{other}" for (one, worth), (other, rest) in pairs if worth + rest == TOTAL]

    def legal(self, position: Position, redeals: int) -> list[str]:
        turn = turn_of(position[STOCK], position[WASTE], self.has_redeal(redeals))
        return self.card_moves(position) + ([turn] if turn else [])

    def check_move(self, position: Position, source: int, cards: int, target: int) -> None:
        self._check_free(position, source)
        if cards > 1:
            raise IllegalMove(
                gettext_noop("Only the top card of {pile} can move."), pile=self.pile_names[source]
            )
        if target != DISCARD:
            raise IllegalMove(gettext_noop("Cards do not move here: they leave in pairs that add up to 13."))
        if position[source][-1][0] != "K":
            raise IllegalMove(
                gettext_noop("{card} needs a partner. Only a king leaves alone."),
                card=Named(position[source][-1]),
            )

    def after(self, position: Position, entry: str, redeals: int, seed: str) -> Position:
        if entry == DRAW:
            stock, waste = drawn(position[STOCK], position[WASTE], 1)
            return with_piles(position, (STOCK, uncovered(stock)), (WASTE, waste))
        if not is_pair(entry):
            return super().after(position, entry, redeals, seed)
        one, _, other = locate(self, entry.replace("+", "-"))
        self._check_pair(position, one, other)
        taken = tuple(position[pile][-1] for pile in sorted((one, other)))
        left = ((pile, uncovered(position[pile][:-1])) for pile in (one, other))
        return with_piles(position, *left, (DISCARD, position[DISCARD] + taken))

    def redeal(self, position: Position, seed: str, round_number: int) -> Position:
        stock = turned_over(position[STOCK], position[WASTE])
        return with_piles(position, (STOCK, uncovered(stock)), (WASTE, ()))

    def is_shuttle(self, position: Position, source: int, cards: int, target: int) -> bool:
        return False

    def placed(self, position: Position) -> int:
        return position[:PLACES].count(())

    def hidden(self, position: Position) -> int:
        return 0

    def grid(self, position: Position) -> list[list[str]]:
        rows: list[list[str]] = [[""] * (ROWS - 1 - row) for row in range(ROWS)]
        for place, row in enumerate(ROW_OF):
            rows[row] += [position[place][0] if position[place] else "·", ""]
        tops = [pile[-1] if pile else "·" for pile in position[PLACES:]]
        return [*rows, list(self.pile_names[PLACES:]), tops]

    def ways(self, position: Position, redeals: int) -> Iterator[Way]:
        """A pair that takes nothing from the pyramid is a matter of luck if it shows an unseen card."""
        for way in super().ways(position, redeals):
            after = way.position
            is_blind = after and UNKNOWN in after[STOCK] and after[:PLACES] == position[:PLACES]
            yield way._replace(position=None) if is_blind else way

    def _check_free(self, position: Position, pile: int) -> None:
        if pile == DISCARD:
            raise IllegalMove(gettext_noop("A card that has been taken away never comes back."))
        if not position[pile]:
            raise IllegalMove(gettext_noop("There is no card in {pile}."), pile=self.pile_names[pile])
        if is_covered(position, pile):
            raise IllegalMove(gettext_noop("{card} is still covered."), card=Named(position[pile][-1]))

    def _check_pair(self, position: Position, one: int, other: int) -> None:
        if one == other:
            raise IllegalMove(gettext_noop("A pair is two different cards."))
        self._check_free(position, one)
        self._check_free(position, other)
        first, second = position[one][-1], position[other][-1]
        if (total := WORTH[first[0]] + WORTH[second[0]]) != TOTAL:
            raise IllegalMove(
                gettext_noop("{card} and {other} add up to {total}, not 13."),
                card=Named(first),
                other=Named(second),
                total=total,
            )
