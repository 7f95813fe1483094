"""Yukon is won by turning its cards in the right order, so a plan is a way to turn one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.robots.levels import Level
from games.robots.mind import Line, Mind
from games.robots.minds.yukon_choices import best_turn, faces_in, wins_from
from games.robots.minds.yukon_turns import AFTER_SHUTTLE, Tree, grow
from games.robots.worlds import imagined, orders, unseen_cards
from games.rules.base import locate
from games.rules.cards import is_face_down
from games.rules.game import Game, replay
from games.rules.memory import Knowledge
from games.solver.compiled import Array
from games.solver.kernels.yukon import BOUNDS, COLUMNS, YukonKernel
from games.solver.search import search


class Effort(NamedTuple):
    """A robot allows itself ever more `asides` until it finds a way, and so many `positions` each time."""

    asides: tuple[int, ...]
    positions: int
    # Of the beams that it tries once it has seen every card.
    widths: tuple[int, ...]


LONGEST = 300  # More moves than any line needs.
CLUB = Effort((0, 2), 2000, (8,))
MASTER = Effort((2, AFTER_SHUTTLE, LONGEST), 20_000, (100, 1500))


class YukonMind(Mind):
    worlds = 1000
    calibration = ((0, 0), (0.2, 0.2), (0.5, 0.52), (0.8, 0.82), (1, 1))

    def plan(self, known: Knowledge, level: Level) -> Line:
        if level == Level.NOVICE:
            return _first_gain(known)
        game, effort = next(imagined(known, 1)), MASTER if level == Level.MASTER else CLUB
        if _is_open(known) and (line := _win(game, effort.widths)):
            return line
        kernel, tree = YukonKernel(game), Tree.with_room_for(effort.positions)
        tree.positions[0] = kernel.pack(game.position)
        for asides in effort.asides:
            rows, turns = grow(tree, asides)
            if turns:
                row = best_turn(known, tree, turns) if level == Level.MASTER else tree.turns[0]
                return kernel.write(tree.line_to(row))
        # With no card to turn, only the cards placed still count.
        return kernel.write(tree.line_to(int(tree.positions[:rows, BOUNDS + COLUMNS].argmin())))

    def outcomes(self, known: Knowledge, lines: Sequence[Line], worlds: int) -> Array:
        start = next(imagined(known, 1))
        games = [replay(start, line) for line in lines]
        if _is_open(known):
            # A second look must not call lost what master would win.
            widths = MASTER.widths if worlds > self.worlds else MASTER.widths[:1]
            return np.array([[game.is_won or bool(_win(game, widths))] for game in games], float)
        faces = faces_in(known, orders(known, worlds))
        return np.array([wins_from(YukonKernel(game).pack(game.position), faces) for game in games], float)


def _is_open(known: Knowledge) -> bool:
    """The last unseen card is no secret."""
    return len(unseen_cards(known)) <= 1


def _first_gain(known: Knowledge) -> Line:
    """A card up, else one turned, else any move but a shuttle. Those all run out."""
    rules, position = known.rules, known.position

    def appeal(entry: str) -> tuple[bool, bool]:
        source, cards, target = locate(rules, entry)
        return target >= COLUMNS, any(map(is_face_down, position[source][-cards - 1 : -cards]))

    moves = [
        entry for entry in rules.card_moves(position) if not rules.is_shuttle(position, *locate(rules, entry))
    ]
    return (max(moves, key=appeal),) if moves else ()


def _win(game: Game, widths: Sequence[int]) -> Line:
    """A short one if the first beam finds it, and else any."""
    solution = search(game, widths[0], shorter_than=LONGEST)
    for width in widths:
        if solution.verdict == "unknown":
            solution = search(game, width)
    return solution.moves


MIND = YukonMind()
