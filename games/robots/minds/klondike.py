"""Klondike's robots. Club and master go from one unseen card to the next, and solve what is left."""

from collections.abc import Sequence

import numpy as np

from games.robots.levels import Level
from games.robots.mind import Line, Mind
from games.robots.minds.klondike_choice import PLAYOUT, best_way, moves_to
from games.robots.minds.klondike_search import IN_STOCK, UNSEEN, Effort, explore
from games.robots.minds.klondike_table import Table, is_endless
from games.rules import memory
from games.rules.base import locate
from games.rules.klondike import COLUMNS, STOCK
from games.rules.memory import Knowledge
from games.rules.notation import DRAW
from games.solver.card_sets import DECK, code_of, safe_cards
from games.solver.compiled import Array
from games.solver.kernels.klondike import UP, KlondikeKernel

EFFORTS = {
    Level.CLUB: Effort(breadth=40, patience=4, room=40),
    Level.MASTER: Effort(breadth=20_000, patience=1500, room=60_000),
}
# The widths of the beams that look for a short win once every card has been seen, and then for any win.
SHORT_WIDTHS = {Level.CLUB: 8, Level.MASTER: 300}
WIDEST = 1500
# By the cards drawn at a time: how many of the quick player's losses master wins, per share of its wins.
RESCUED = {1: 0.0, 3: 0.5}


class KlondikeMind(Mind):
    worlds = 500
    calibration = ((0, 0), (0.32, 0.32), (0.6, 0.56), (0.89, 0.86), (1, 1))

    def plan(self, known: Knowledge, level: Level) -> Line:
        if level == Level.NOVICE:
            return _first_gain(known)
        if memory.UNSEEN in known.position[STOCK] and is_endless(known):
            return _safe_move(known) or (DRAW,)  # Looking through the stock costs nothing but moves.
        table = Table(known)
        if not table.start[UNSEEN] and (win := _win(table, level)):
            return win
        search = table.search(EFFORTS[level])
        filled, found = explore(search, table.world)
        if found and table.start[UNSEEN]:
            if level == Level.MASTER:
                return best_way(table, search, found)
            return table.write(moves_to(search.ends[table.values(search.ends[:found]).argmax()], search))
        # A lost game ranks by the cards that are up.
        if most_up := int(np.argmax([up.bit_count() for up in search.nodes[:filled, UP].tolist()])):
            return table.write(moves_to(search.nodes[most_up], search))
        # The search knows nothing of moving face-up cards that a layout has put out of order.
        return () if table.kernel.is_whole else _first_gain(known)

    def outcomes(self, known: Knowledge, lines: Sequence[Line], worlds: int) -> Array:
        return np.array([_outcomes(Table(known, line), worlds) for line in lines], float)


def _outcomes(table: Table, worlds: int) -> Array:
    if not len(table.blanks):
        return np.array([table.start[UP] == DECK or bool(_win(table, Level.MASTER))])
    if table.endless:  # Good play begins by looking through the stock.
        table.start[UNSEEN] &= ~table.start[IN_STOCK]
    layings = table.layings(worlds)
    shortfalls, _ = table.play(table.search(PLAYOUT), table.start, layings[0], layings)
    is_won = shortfalls == 0
    return np.where(is_won, 1, RESCUED[table.draw] * is_won.mean())


def _win(table: Table, level: Level) -> Line:
    solution = table.kernel.search(SHORT_WIDTHS[level])
    if solution.verdict == "unknown" and level == Level.MASTER:
        solution = KlondikeKernel(table.kernel.game).search(WIDEST)
    return solution.moves


def _safe_move(known: Knowledge) -> Line:
    """When three are drawn, taking even an ace from the waste can put a wanted card out of reach."""
    rules, position = known.rules, known.position
    safe = safe_cards(sum(1 << code_of(card) for pile in position[COLUMNS:STOCK] for card in pile))
    for move in rules.card_moves(position):
        source, _, target = locate(rules, move)
        is_free = source < COLUMNS or rules.number("draw") == 1
        if is_free and target >= COLUMNS and safe >> code_of(position[source][-1]) & 1:
            return (move,)
    return ()


def _first_gain(known: Knowledge) -> Line:
    """A move among the columns, or else the first card that the stock has a place for."""
    rules, position = known.rules, known.position
    for way in rules.ways(position, known.redeals):
        if len(way.entries) > 1 or way.entries == (DRAW,):
            return way.entries
        if not rules.is_shuttle(position, *locate(rules, way.entries[0])):
            return way.entries
    return ()


MIND = KlondikeMind()
