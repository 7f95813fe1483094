"""FreeCell hides nothing, so its robots differ only in how far they look."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from games.robots.levels import Level
from games.robots.mind import Line, Mind
from games.robots.worlds import as_game
from games.rules.game import Game, replay
from games.rules.memory import Knowledge
from games.solver.beam import Beam
from games.solver.compiled import Array
from games.solver.kernel import Solution
from games.solver.kernels.freecell import FreeCellKernel
from games.solver.kernels.freecell_words import UP
from games.solver.search import search


class Foresight(NamedTuple):
    """How many moves ahead a robot looks, and how many positions it keeps in mind at each."""

    depth: int
    width: int


NOVICE_SIGHT, CLUB_SIGHT, PLACING_SIGHT = Foresight(3, 8), Foresight(5, 12), Foresight(16, 200)
SHORT_WIDTH, LONGEST = 300, 150
# Beams that look for any win, or for the proof that there is none. A review's first look uses the first.
WIDTHS = (1000, 5000)
# A position that they leave open is seldom won.
UNDECIDED = 0.1


class Prospect(NamedTuple):
    """The best-looking position at one depth."""

    value: float
    places_a_card: bool
    moves: list[int]


class FreeCellMind(Mind):
    worlds = 1

    def plan(self, known: Knowledge, level: Level) -> Line:
        game = as_game(known)
        if level == Level.NOVICE:
            return _first_gain(game, NOVICE_SIGHT)
        if level == Level.CLUB:
            return _best_gain(game, CLUB_SIGHT)
        solution = search(game, SHORT_WIDTH, shorter_than=LONGEST)
        if solution.verdict == "unknown":
            solution = _decide(game, WIDTHS)
        return solution.moves or _to_place(game)

    def outcomes(self, known: Knowledge, lines: Sequence[Line], worlds: int) -> Array:
        """There is only one world, so to ask for more buys a wider search."""
        game, widths = as_game(known), WIDTHS if worlds > self.worlds else WIDTHS[:1]
        chances = {"winnable": 1, "unknown": UNDECIDED, "unwinnable": 0}
        return np.array([[chances[_decide(replay(game, line), widths).verdict]] for line in lines], float)


def _decide(game: Game, widths: Sequence[int]) -> Solution:
    if line := FreeCellKernel(game).quick_win():
        return Solution("winnable", line)
    solutions = (search(game, width) for width in widths)
    return next((each for each in solutions if each.verdict != "unknown"), Solution("unknown"))


def _prospects(kernel: FreeCellKernel, sight: Foresight) -> Iterator[Prospect]:
    beam, root = Beam(kernel, sight.width, inf), kernel.pack(kernel.game.position)
    for depth, layer in enumerate(beam.layers(root[None], sight.depth)):
        if depth:
            row = 0 if beam.won else int(beam.children.values[: len(layer)].argmax())
            places_a_card = layer[row].view(np.int64)[UP] != kernel.root[UP]
            yield Prospect(kernel.value(layer[row]), places_a_card, beam.line_to(depth, row)[1])


def _gains(kernel: FreeCellKernel, sight: Foresight) -> Iterator[Prospect]:
    """Cards never come down, and a value only rises between those that go up. So gains cannot go round."""
    now = kernel.value(kernel.pack(kernel.game.position))
    return (each for each in _prospects(kernel, sight) if each.places_a_card or each.value > now)


def _first_gain(game: Game, sight: Foresight) -> Line:
    kernel = FreeCellKernel(game)
    return next((kernel.write(gain.moves) for gain in _gains(kernel, sight)), ())


def _best_gain(game: Game, sight: Foresight) -> Line:
    kernel = FreeCellKernel(game)
    best = max(_gains(kernel, sight), key=lambda gain: gain.value, default=None)
    return kernel.write(best.moves) if best else ()


def _to_place(game: Game) -> Line:
    """With no win in sight, only the cards placed still count."""
    kernel = FreeCellKernel(game)
    ways = (each for each in _prospects(kernel, PLACING_SIGHT) if each.places_a_card)
    return next((kernel.write(way.moves) for way in ways), ())


MIND = FreeCellMind()
