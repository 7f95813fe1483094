"""Master's choice: the ways to the next unseen card run a race, in which the quick player finishes each."""

import math
from collections.abc import Iterator

import numpy as np

from games.robots.mind import Line
from games.robots.minds.klondike_search import LOOK, MOVE, PARENT, UNSEEN, Effort, Search, explore, show
from games.robots.minds.klondike_table import Table
from games.solver.compiled import Array
from games.solver.kernels.klondike import SEATED, TURNING, UP

PLAYOUT = Effort(breadth=80, patience=25, room=800)
AFTERWARDS = Effort(breadth=300, patience=300, room=300)
MOST_WAYS, MOST_RUNNERS = 60, 16
HEAT, MOST_WORLDS = 32, 2048
# Nodes for one race, by the cards drawn at a time. With one, the quick player leaves little to gain.
WORK = {1: 1_200_000, 3: 2_400_000}
# The points of a playout: for a win, and against each card left unseen and each entry of the way.
WIN, UNSEEN_CARD, ENTRY = 5000, 25, 1
# A way starts with so many points for each unit of its value, which a few lucky worlds cannot outweigh.
HEAD_START = 30
# A runner drops out once it is so many standard errors from leading by so many points a world.
CLEAR, NEGLIGIBLE = 2, 20


def moves_to(node: Array, search: Search) -> list[int]:
    moves = [int(node[MOVE])]
    while node[PARENT]:
        node = search.nodes[node[PARENT]]
        moves.append(int(node[MOVE]))
    return moves[::-1]


def best_way(table: Table, search: Search, found: int) -> Line:
    ends = search.ends[[*_undominated(table, search.ends[:found])]]
    values = table.values(ends)
    runners = np.argsort(-values, kind="stable")[:MOST_RUNNERS]
    lines = [table.write(moves_to(end, search)) for end in ends[runners]]
    lengths = np.array([*map(len, lines)])
    return lines[_race(table, ends[runners], values[runners], lengths) if len(lines) > 1 else 0]


def _undominated(table: Table, ends: Array) -> Iterator[int]:
    """Leaves out a way whose extra moves could as well be made after a shorter one has shown its card."""
    search, reachable, kept = table.search(AFTERWARDS), set[tuple[int, ...]](), 0
    words = [SEATED, UP, TURNING]
    for index, key in enumerate(map(tuple, ends[:, words].tolist())):
        if key not in reachable and kept < MOST_WAYS:
            yield index
            kept += 1
            if ends[index, MOVE] != LOOK:
                search.nodes[0] = ends[index]
                filled, _ = explore(search, table.world)
                reachable.update(map(tuple, search.nodes[:filled, words].tolist()))


def _race(table: Table, ends: Array, values: Array, lengths: Array) -> int:
    """All play in the same worlds, a heat at a time, and the field narrows as the work is used up."""
    search, budget, work = table.search(PLAYOUT), WORK[table.draw], 0
    worlds = min(MOST_WORLDS, HEAT * math.factorial(int(ends[0, UNSEEN]).bit_count()))
    layings, points = table.layings(worlds), np.zeros((len(ends), worlds), np.int64)
    for end in ends:
        show(end, table.world)
    field = np.arange(len(ends))
    for played in range(HEAT, worlds + 1, HEAT):
        heat = slice(played - HEAT, played)
        for runner in field:
            shortfalls, done = table.play(search, ends[runner], layings[0], layings[heat])
            points[runner, heat] = (
                WIN * (shortfalls == 0) - UNSEEN_CARD * shortfalls - ENTRY * lengths[runner]
            )
            work += done
        totals = points[field, :played].sum(axis=1) + HEAD_START * values[field]
        field, gaps = field[np.argsort(-totals, kind="stable")], totals.max() - np.sort(totals)[::-1]
        # One win either way is added to the spread, since a few worlds may show no difference by chance.
        spreads = ((points[field, :played] - points[field[0], :played]) ** 2).sum(axis=1) + WIN**2
        is_close = (gaps + NEGLIGIBLE * played) ** 2 < CLEAR**2 * spreads
        is_close[0] = True
        field = field[is_close][: max(2, budget // (2 * work))]
        if len(field) == 1 or work >= budget:
            break
    return int(field[0])
