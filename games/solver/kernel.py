"""What the search needs of a game."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from games.rules.cards import Position
from games.rules.game import Game
from games.solver.beam import Beam, Layer
from games.solver.compiled import Array

Verdict = Literal["winnable", "unwinnable", "unknown"]


class Solution(NamedTuple):
    """Without a win, `best_effort` may lead to the stuck position with the most cards placed."""

    verdict: Verdict
    moves: tuple[str, ...] = ()
    best_effort: tuple[str, ...] = ()


class Kernel(ABC):
    """Searches from one game's position. It packs a position in `size` bytes, and a move in 16 bits.

    A move is the kernel's own affair, and may stand for several log entries.
    """

    # The most children of one position. The beam makes room by it, and checks that it was enough.
    most_moves: ClassVar[int]
    # No search goes deeper.
    longest_line: ClassVar[int] = 1000
    size: int

    def __init__(self, game: Game, *, short: bool = False) -> None:
        """With `short`, nearness to a win is valued above the chance of one."""
        self.game, self.rules, self.short = game, game.rules, short

    @abstractmethod
    def pack(self, position: Position) -> Array: ...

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

    @abstractmethod
    def write(self, moves: Sequence[int]) -> tuple[str, ...]:
        """The log entries of a line from where the search began."""

    def quick_win(self) -> tuple[str, ...]:
        """A line, if the game has a quicker way to one than a beam. No deadline ends it, so it is brief."""
        return ()

    def is_hopeless(self, effort: int, deadline: float = math.inf) -> bool:
        """True if the game has a quicker proof of loss than the search, within so many positions.

        A proof whose positions are slow to try also heeds the deadline.
        """
        return False

    def search(
        self, width: int, deadline: float = math.inf, *, redeals: bool = True, depth: int | None = None
    ) -> Solution:
        """One beam. `redeals` is heeded by games that rank by them."""
        beam = Beam(self, width, deadline)
        for _ in beam.layers(self.pack(self.game.position)[None], depth or self.longest_line):
            pass
        if beam.won:
            return Solution("winnable", self.write(beam.line_to(len(beam.history), 0)[1]))
        return Solution("unwinnable" if beam.exhaustive else "unknown")
