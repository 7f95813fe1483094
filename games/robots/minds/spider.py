"""Spider's robots share one search, at three widths. Master then plays on from its best few endings."""

from collections.abc import Sequence

import numpy as np

from games.robots.levels import Level
from games.robots.mind import Line, Mind
from games.robots.minds.spider_chances import SURE, chances, faces_in_worlds
from games.robots.minds.spider_judgement import phase_of, shows_blank
from games.robots.minds.spider_search import STOP, Tree, search
from games.robots.minds.spider_weights import JUDGEMENTS
from games.rules.base import locate
from games.rules.memory import Knowledge
from games.rules.notation import DRAW
from games.rules.spider import STOCK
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
from games.solver.kernels.spider_stages import KIND, cheapest_fill

POSITIONS = {Level.NOVICE: 12, Level.CLUB: 60, Level.MASTER: 4000}
LAST_RESORT = 100_000
# Master's heats: how many endings take part, and the worlds that they have been played in by its end.
HEATS = ((1, 1),)
WITHIN_REACH = 300
MOVE_PRICE = SURE // 2000
COST_PRICE = SURE // 8000
AHEAD = 1


class SpiderMind(Mind):
    worlds = 128

    def plan(self, known: Knowledge, level: Level) -> Line:
        root = packed(known.position)
        tree, best, count, saw_all = _searched(root, level)
        state = tree.states[best]
        if saw_all and not root[ROWS] and not shows_blank(state) and state[ON_TABLE] == root[ON_TABLE]:
            return ()
        if level == Level.MASTER and not is_won(state):
            best = _best_in_heats(known, tree, _endings(tree, count))
        return written(known.rules, tree.moves_to(best) + _way_to_deal(tree, best))

    def outcomes(self, known: Knowledge, lines: Sequence[Line], worlds: int) -> Array:
        faces, rows = faces_in_worlds(known, worlds), []
        for line in lines:
            state = _after(known, line)
            if not shows_blank(state):  # The first plan is the same in all worlds, so it can be master's.
                tree, best, _, _ = _searched(state, Level.MASTER)
                state = tree.states[best]
            rows.append(chances(state, faces, _horizon(known), known.rules.number("suits"))[0])
        return np.array(rows) / SURE


def _searched(root: Array, level: Level) -> tuple[Tree, int, int, bool]:
    """Master looks further before it gives up."""
    for positions in (POSITIONS[level], LAST_RESORT):
        tree = Tree.with_room_for(positions)
        best, count, saw_all = search(tree, root, JUDGEMENTS[phase_of(root)])
        if best or saw_all or root[ROWS] or level != Level.MASTER:
            break
    return tree, best, count, saw_all


def _endings(tree: Tree, count: int) -> Array:
    """The nodes worth stopping at, best first, and only one of each kind."""
    costs = tree.nodes[:count, STOP]
    near = np.flatnonzero(costs <= costs.min() + WITHIN_REACH)
    near = near[costs[near].argsort(kind="stable")]
    _, firsts = np.unique(tree.nodes[near, KIND], return_index=True)
    return near[np.sort(firsts)]


def _best_in_heats(known: Knowledge, tree: Tree, endings: Array) -> int:
    """Rollouts are noisy, so what the search thought of an ending still counts a little."""
    if len(endings) == 1 or not (known.position[STOCK] or shows_blank(tree.states[endings[0]])):
        return int(endings[0])
    faces, played = faces_in_worlds(known, HEATS[-1][1]), 0
    scores = dict.fromkeys(endings.tolist(), 0)
    for size, worlds in HEATS:
        scores = {node: scores[node] for node in sorted(scores, key=lambda node: -scores[node])[:size]}
        for node in scores:
            won, made = chances(
                tree.states[node], faces[played:worlds], _horizon(known), known.rules.number("suits")
            )
            scores[node] += int((won - MOVE_PRICE * made - COST_PRICE * int(tree.nodes[node, STOP])).sum())
        played = worlds
    return int(max(scores, key=lambda node: scores[node]))


def _horizon(known: Knowledge) -> int:
    """Rollouts deal one row, and stop short of the next."""
    return max(0, len(known.position[STOCK]) // 10 - AHEAD)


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


MIND = SpiderMind()
