"""Yukon: any face-up card moves with all that lies on it."""

from games.rules.cards import DECK, Position, uncovered
from games.rules.columns import AlternatingColumns
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.options import Options
from games.rules.shuffle import shuffled

COLUMN_SIZES = (1, 6, 7, 8, 9, 10, 11)


class Yukon(AlternatingColumns):
    name = "yukon"
    title = "Yukon"
    is_original = True
    figures = ("placed", "hidden", "clean", "moves")
    hides_cards = True

    def __init__(self, options: Options) -> None:
        super().__init__(options, len(COLUMN_SIZES))

    def deal(self, seed: str) -> Position:
        cards = iter(shuffled(DECK, seed, 0))
        columns = (
            tuple(("*" if depth < face_down else "") + next(cards) for depth in range(size))
            for face_down, size in enumerate(COLUMN_SIZES)
        )
        return (*columns, (), (), (), ())

    def read_layout(self, position: Position) -> Position:
        return tuple(map(uncovered, super().read_layout(position)))

    def card_moves(self, position: Position) -> list[str]:
        return self._moves_from(position)

    def check_move(self, position: Position, source: int, cards: int, target: int) -> None:
        if source in self._foundations:
            raise IllegalMove(gettext_noop("A card on a foundation never comes down."))
        # The cards on top of the first ride along in any order.
        self._check_landing(position, position[source][-cards], cards, target)
