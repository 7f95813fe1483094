"""What the search needs of a game."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np

from games.rules.base import Rules
from games.rules.cards import Position
from games.rules.notation import write_move
from games.solver.compiled import Array


class Layer(NamedTuple):
    """Packed positions, each with its value, its parent's row, and the move from there."""

    positions: Array
    values: Array
    parents: Array
    moves: Array

    @classmethod
    def with_room_for(cls, count: int, size: int) -> "Layer":
        return cls(np.empty((count, size), np.uint8), *(np.empty(count, kind) for kind in ("f4", "i4", "u2")))


class Kernel(ABC):
    """A position is `size` bytes, and a move is 16 bits."""

    most_moves: ClassVar[int] = 64
    size: int

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def pack(self, position: Position) -> Array: ...

    @abstractmethod
    def legal(self, packed: Array) -> list[int]:
        """Every card move, before any pruning."""

    @abstractmethod
    def locate(self, move: int) -> tuple[int, int, int]:
        """The source pile, the number of cards and the target pile."""

    @abstractmethod
    def value(self, packed: Array) -> float:
        """Higher is nearer a win."""

    @abstractmethod
    def expand(
        self, parents: Layer, start: int, children: Layer, filled: int, seen: Array
    ) -> tuple[int, int]:
        """Adds unseen children of `parents[start:]` after row `filled`, until they end or might not fit.

        Returns the next `start` and `filled`. A won child has the value WON, and ends the call.
        """

    def prefer_short_lines(self) -> None:  # noqa: B027 (for some games one value serves both ends)
        """From now on, value nearness to a win above the chance of one."""

    def is_hopeless(self, packed: Array, effort: int) -> bool:
        """True if the game has a quicker proof of loss than the search, within so many positions."""
        return False

    def stuck(self, positions: Array) -> tuple[Array, Array]:
        """The rows with no card move, and the cards placed in each. Asked only of games with redeals."""
        raise NotImplementedError

    def unpack(self, packed: Array) -> Position:
        """Asked only of games with redeals."""
        raise NotImplementedError

    def write(self, move: int) -> str:
        source, cards, target = self.locate(move)
        return write_move(self.rules.pile_names[source], cards, self.rules.pile_names[target])
