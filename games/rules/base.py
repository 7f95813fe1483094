"""What a game says for itself. The log, undo, hints and giving up are the same for all: see `game`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from games.rules.cards import UNKNOWN, Card, Position, count_face_down, is_face_down, masked, moved
from games.rules.errors import IllegalMove, Unreadable, gettext_noop, quoted
from games.rules.gains import Gain
from games.rules.notation import DRAW, REDEAL, WORDS, card_move, is_pair
from games.rules.options import Option
from games.rules.options import Options as Options


class Way(NamedTuple):
    """Plays that a hint weighs as one step. `position` is None if they lead to cards that nobody has seen."""

    entries: tuple[str, ...]
    position: Position | None
    redeals: int


class Rules(ABC):
    """One game with its options chosen. A position lists the piles in the order of `pile_names`.

    As it stands, a game has card moves from one pile to another and nothing else.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    # Stored with each deal and record. It covers this game's dealing, moves, figures and ranking.
    version: ClassVar[int] = 1
    # Programs from the first release expect the dailies of its games as soon as the site is up.
    is_original: ClassVar[bool] = False
    # Those that it shows and ranks by, of these and in this order: placed, hidden, clean, redeals, moves.
    figures: ClassVar[tuple[str, ...]]
    # The time limit that a tournament suggests for a round of it.
    round_minutes: ClassVar[int] = 10
    offered: ClassVar[tuple[Option, ...]] = ()
    hides_cards: ClassVar[bool] = False
    offers_redeals: ClassVar[bool] = False
    # Its last cards are sent to their places one by one, which the table can do by itself.
    has_a_finish: ClassVar[bool] = True
    # What it is called when a card is placed.
    placing: ClassVar[Gain] = Gain.PLACE
    redeal_depends_on_round = False
    # False where the options alone say what is dealt. Such a deal is no secret, so it is for practice only.
    needs_seed = True
    # The game that a newcomer most likely knows already, and is dealt first.
    is_best_known = False

    def __init__(self, options: Options, pile_names: Sequence[str] = (), cards: Sequence[Card] = ()) -> None:
        """A game's own takes only the options."""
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

    @property
    def has_default_options(self) -> bool:
        return self.options == self.read_options(None)

    @property
    def next_options(self) -> Options:
        """Those of a new deal of the same kind."""
        return self.options

    def number(self, option: str) -> int:
        """The value of an option that is a number, or 0 if it is none."""
        value = self.options.get(option)
        return value if isinstance(value, int) else 0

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

    def legal(self, position: Position, redeals: int) -> list[str]:
        """Every play: the card moves, and `draw` and `redeal` where the game has them."""
        return self.card_moves(position)

    def after(self, position: Position, entry: str, redeals: int, seed: str) -> Position:
        """The position after a play. Raises IllegalMove, for a reason that no face-down card has a say in."""
        if entry == DRAW:
            raise IllegalMove(gettext_noop("This game has no stock to draw from."))
        if entry == REDEAL:
            if not self.has_redeal(redeals):
                spent, none = gettext_noop("No redeals are left."), gettext_noop("This game has no redeals.")
                raise IllegalMove(spent if redeals else none)
            return self.redeal(position, seed, redeals + 1)
        if is_pair(entry):
            raise IllegalMove(gettext_noop("Cards are not paired in this game."))
        source, cards, target = locate(self, entry)
        check_lift(self, position, source, cards)
        if source == target:
            raise IllegalMove(gettext_noop("The card is already there."))
        self.check_move(position, source, cards, target)
        return moved(position, source, cards, target)

    def has_redeal(self, used: int) -> bool:
        return self.options.get("redeals") == "unlimited" or used < self.number("redeals")

    def redeal(self, position: Position, seed: str, round_number: int) -> Position:
        raise IllegalMove(gettext_noop("No redeals are left."))

    def cost(self, entry: str) -> int:
        """What a play adds to the game's moves."""
        return 1

    def can_undo(self, entry: str) -> bool:
        """False for a play that undo stops at."""
        return True

    def hidden(self, position: Position) -> int:
        return count_face_down(position)

    def as_seen(self, position: Position) -> Position:
        """What a player is shown."""
        return tuple(map(masked, position))

    def gain(self, before: Position, entry: str, after: Position) -> Gain | None:
        """What a player would say that a play achieves, if anything."""
        if self.hidden(after) < self.hidden(before):
            return Gain.TURN
        return self.placing if self.placed(after) > self.placed(before) else None

    def ways(self, position: Position, redeals: int) -> Iterator[Way]:
        """The steps that a hint looks through, in the order in which it falls back on them.

        The position is as a player knows it. A play that undo cannot cross is taken to depend on the seed.
        """
        for entry in self.legal(position, redeals):
            after = self.after(position, entry, redeals, "") if self.can_undo(entry) else None
            # What a word turns up is luck. What a card move turns up is a gain, whichever card it is.
            if after and entry in WORDS and any(UNKNOWN in pile for pile in after):
                after = None
            yield Way((entry,), after, redeals + (entry == REDEAL))


def locate(rules: Rules, entry: str) -> tuple[int, int, int]:
    """A card move as source pile, number of cards and target pile."""
    source, cards, target = card_move(entry)
    try:
        return rules.pile_index[source], cards, rules.pile_index[target]
    except KeyError as missing:
        raise IllegalMove(gettext_noop("This game has no pile {pile}."), pile=missing.args[0]) from None


def check_lift(rules: Rules, position: Position, source: int, cards: int) -> None:
    """Raise IllegalMove unless the pile has so many face-up cards."""
    pile, name = position[source], rules.pile_names[source]
    if not pile:
        raise IllegalMove(gettext_noop("There is no card in {pile}."), pile=name)
    if cards > len(pile):
        raise IllegalMove(gettext_noop("There are not {cards} cards in {pile}."), cards=cards, pile=name)
    if is_face_down(pile[-cards]):
        raise IllegalMove(gettext_noop("A face-down card cannot move."))
