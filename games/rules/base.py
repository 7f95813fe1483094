"""What a game must define. Logs, undo, figures and records are the same for all of them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from games.rules.cards import Card, Position
from games.rules.errors import IllegalMove, Unreadable, gettext_noop, quoted

OptionValue = bool | int | str
Options = dict[str, OptionValue]


@dataclass(frozen=True)
class Option:
    """One choice that a game offers. The first value is the default."""

    name: str
    values: tuple[OptionValue, ...]
    expected: str

    def read(self, typed: object) -> OptionValue:
        wanted = typed.strip().lower() if isinstance(typed, str) else typed
        for value in self.values:
            if type(value) is type(wanted) and value == wanted:  # True is not 1 here.
                return value
        raise Unreadable(
            gettext_noop('The option "{name}" cannot be {value}. It takes: {expected}.'),
            name=self.name,
            value=quoted(typed),
            expected=self.expected,
        )


class Rules(ABC):
    """One game with its options chosen. A position lists the piles in the order of `pile_names`."""

    name: ClassVar[str]
    title: ClassVar[str]
    offered: ClassVar[tuple[Option, ...]] = ()
    hides_cards: ClassVar[bool] = False
    offers_redeals: ClassVar[bool] = False
    redeal_depends_on_round = False

    def __init__(self, options: Options, pile_names: Sequence[str], cards: Sequence[Card]) -> None:
        self.options = options
        self.pile_names = tuple(pile_names)
        self.pile_index = {name: index for index, name in enumerate(pile_names)}
        self.cards = tuple(cards)
        self.goal = len(cards)

    @classmethod
    def read_options(cls, typed: object) -> Options:
        """Every option with its value, defaults filled in."""
        if typed is None:
            typed = {}
        if not isinstance(typed, Mapping):
            raise Unreadable(gettext_noop('"options" is an object of names and values.'))
        known = {option.name: option for option in cls.offered}
        options = {option.name: option.values[0] for option in cls.offered}
        for name, value in typed.items():
            if name not in known:
                raise Unreadable(
                    gettext_noop("{game} has no option {name}."), game=cls.title, name=quoted(name)
                )
            options[name] = known[name].read(value)
        return options

    @abstractmethod
    def deal(self, seed: str) -> Position: ...

    @abstractmethod
    def read_layout(self, position: Position) -> Position:
        """The position ready for play; raises Unreadable if the right cards lie as they never can."""

    @abstractmethod
    def card_moves(self, position: Position) -> list[str]: ...

    @abstractmethod
    def check_move(self, position: Position, source: int, cards: int, target: int) -> None:
        """Raise IllegalMove unless these face-up cards may go to the target."""

    @abstractmethod
    def is_shuttle(self, position: Position, source: int, cards: int, target: int) -> bool:
        """Whether a legal move only trades a fitting place for another, and so can be reversed."""

    @abstractmethod
    def placed(self, position: Position) -> int: ...

    @abstractmethod
    def grid(self, position: Position) -> list[list[str]]:
        """The table as rows of labels and cards, for a terminal."""

    def has_redeal(self, used: int) -> bool:
        return False

    def redeal(self, position: Position, seed: str, round_number: int) -> Position:
        raise IllegalMove(gettext_noop("No redeals are left."))
