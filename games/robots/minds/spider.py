"""Spider's robots share one search and one judgement, and differ in how many positions they look at."""

from collections.abc import Sequence

import numpy as np

from games.robots.levels import Level
from games.robots.mind import Line, Mind
from games.robots.minds.spider_chances import chances, faces_in_worlds
from games.robots.minds.spider_judgement import phase_of, shows_blank
from games.robots.minds.spider_search import Tree, search
from games.robots.minds.spider_weights import JUDGEMENTS
from games.rules.base import locate
from games.rules.memory import Knowledge
from games.rules.notation import DRAW
from games.rules.spider import COLUMNS, STOCK
from games.solver.compiled import Array
from games.solver.kernels.spider_positions import (
    DEAL,
    ON_TABLE,
    ROWS,
    deal_row,
    is_won,
    move_run,
    packed,
    written,
)
from games.solver.kernels.spider_stages import cheapest_fill

POSITIONS = {Level.NOVICE: 14, Level.CLUB: 60, Level.MASTER: 20_000}
LAST_RESORT = 150_000  # Master looks further before it gives up.


class SpiderMind(Mind):
    worlds = 80
    calibration = ((0, 0), (0.35, 0.33), (0.65, 0.66), (0.82, 0.88), (0.94, 0.97), (1, 1))

    def plan(self, known: Knowledge, level: Level) -> Line:
        root = packed(known.position)
        tree, end = _think(root, level)
        return written(known.rules, tree.moves_to(end) + _way_to_deal(tree, end))

    def outcomes(self, known: Knowledge, lines: Sequence[Line], worlds: int) -> Array:
        """Every line is played on to the same place: past one more row, and up to the next."""
        faces, rows = faces_in_worlds(known, worlds), max(0, len(known.position[STOCK]) // COLUMNS - 1)
        starts = (_after_masters_plans(_after(known, line)) for line in lines)
        return np.array([chances(start, faces, rows, known.rules.number("suits")) for start in starts])


def _think(root: Array, level: Level) -> tuple[Tree, int]:
    """The node to play to. With the stock empty, the root means that nothing is left to gain."""
    for positions in (POSITIONS[level], LAST_RESORT):
        tree = Tree.with_room_for(positions)
        end, saw_all = search(tree, root, JUDGEMENTS[phase_of(root)])
        if end or saw_all or root[ROWS] or level != Level.MASTER:
            break
    only_tidies = not shows_blank(tree.states[end]) and tree.states[end, ON_TABLE] == root[ON_TABLE]
    return tree, 0 if saw_all and only_tidies and not root[ROWS] else end


def _way_to_deal(tree: Tree, node: int) -> list[int]:
    """Fills the empty columns and deals, unless a card is turned first."""
    state, moves = tree.states[node].copy(), []
    while state[ROWS] and not shows_blank(state):
        moves.append(cheapest_fill(state, JUDGEMENTS[phase_of(state)].prices, tree.children, tree.scratch))
        if moves[-1] == DEAL:
            break
        move_run(state, moves[-1])
    return moves


def _after(known: Knowledge, line: Line) -> Array:
    """The cards keep the numbers that they had before the line, so that all lines share their worlds."""
    state = packed(known.position)
    for entry in line:
        if entry == DRAW:
            deal_row(state)
        else:
            source, cards, target = locate(known.rules, entry)
            move_run(state, source | target << 4 | cards << 8)
    return state


def _after_masters_plans(state: Array) -> Array:
    """Until new cards show, play is the same in all worlds, so it can be better than a rollout's."""
    while not shows_blank(state) and not is_won(state):
        tree, end = _think(state, Level.MASTER)
        state = tree.states[end]
        if state[ROWS] or not end:
            break
    return state


MIND = SpiderMind()
