"""What robots and reviews need of a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from typing import ClassVar

from games.robots.levels import Level
from games.rules.base import Rules
from games.rules.hints import Line as Line
from games.rules.memory import Knowledge
from games.solver.compiled import Array


class Mind(ABC):
    """It is given a `Knowledge`, which has no seed and no unseen card, so it cannot peek.

    Its answers depend on the arguments alone: it counts its work in positions, reads no clock, and keeps
    nothing from one call to the next.
    """

    # How many ways a review lays the unseen cards for one position: about 40 ms of `outcomes` for one line.
    worlds: ClassVar[int]
    # Pairs of a mean of `outcomes` and the share of such positions that master goes on to win, from 0 to 1.
    calibration: ClassVar[tuple[tuple[float, float], ...]] = ((0, 0), (1, 1))
    # Its outcomes rate a win that ranks lower at less than 1. A review then finds mistakes by the outcomes,
    # since a move that costs a redeal may cost hardly any chance.
    ranks_its_wins: ClassVar[bool] = False

    @abstractmethod
    def plan(self, known: Knowledge, level: Level) -> Line:
        """The next plays, or none to resign. Whatever follows a play that shows new cards is dropped.

        Each plan must get somewhere: a robot that comes back to where it made one resigns.
        """

    @abstractmethod
    def outcomes(self, known: Knowledge, lines: Sequence[Line], worlds: int) -> Array:
        """How well good play ends after each line, from 0 to 1: a row for a line, and a column for a world.

        A world is one way that the unseen cards could lie. All lines get the same worlds, so that they can be
        compared in pairs. A line is legal, may be empty, and shows new cards with its last play at most.
        With nothing unseen there may be only one column.
        """


def mind_for(rules: Rules) -> Mind:
    mind: Mind = import_module(f"games.robots.minds.{rules.name}").MIND
    return mind
