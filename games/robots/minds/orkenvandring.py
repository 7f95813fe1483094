"""Ørkenvandring. All cards are on show, so chance comes in only with a redeal that shuffles.

Master seeks a win in this round, and failing that the stuck position with the best odds after a shuffle.
"""

from collections.abc import Sequence

import numpy as np

from games.robots.levels import Level
from games.robots.mind import Line, Mind
from games.robots.minds.orkenvandring_odds import best_chance, log_odds, redeals_left
from games.robots.minds.orkenvandring_round import Round
from games.robots.worlds import as_game
from games.rules.base import locate
from games.rules.game import Game, replay, steps
from games.rules.memory import Knowledge
from games.rules.notation import REDEAL
from games.solver.compiled import Array
from games.solver.kernel import Solution
from games.solver.search import search

# The widths of beams, for one deck.
CLUB_WIDTH, MASTER_WIDTH, REVIEW_WIDTH = 3, 7000, 1200
# The outcome of a sure win that takes another redeal, and so ranks lower.
AFTER_A_REDEAL = 0.8
# How often master wins a round that a review could not: for each layer of the beam's work, and at most.
HOPE_A_LAYER, MOST_HOPE = 0.005, 0.35


class OrkenvandringMind(Mind):
    worlds = 1
    calibration = ((0, 0), (AFTER_A_REDEAL, 0.999), (1, 1))
    ranks_its_wins = True

    def plan(self, known: Knowledge, level: Level) -> Line:
        game = as_game(known)
        if level == Level.MASTER:
            return _master(game)
        return _club(game) if level == Level.CLUB else _novice(game)

    def outcomes(self, known: Knowledge, lines: Sequence[Line], worlds: int) -> Array:
        """The odds stand for all shuffles, so there is one column, and more `worlds` buy a wider beam."""
        game = as_game(known)
        reached = (replay(game, [entry for entry in line if entry != REDEAL]) for line in lines)
        return np.array([[_outcome(each, _width(game, worlds * REVIEW_WIDTH))] for each in reached], float)


def _novice(game: Game) -> Line:
    """Lengthens a run if it can, and otherwise fills the first gap. Moves that are no shuttles run out."""
    rules, position, line = game.rules, game.position, list[str]()
    while moves := {
        move: rules.after(position, move, 0, "")
        for move in rules.card_moves(position)
        if not rules.is_shuttle(position, *locate(rules, move))
    }:
        line.append(max(moves, key=lambda move: rules.placed(moves[move])))
        position = moves[line[-1]]
    return _finished(game, tuple(line))


def _club(game: Game) -> Line:
    seen = Round(game, CLUB_WIDTH)
    if not len(seen.runs):
        return _novice(game)
    return _finished(game, seen.line_to(int(seen.runs.sum(axis=1).argmax())))


def _master(game: Game) -> Line:
    width = _width(game, MASTER_WIDTH)
    seen, redeals = Round(game, width), redeals_left(game.rules, game.redeals)
    if seen.is_won:
        return seen.line_to(0)
    if _knows_its_redeals(game) and (line := _through_redeals(game, width).moves):
        return line
    if not len(seen.runs):
        return _novice(game)
    # Fewer redeals rank higher, so the odds for the next round alone count too.
    worth = log_odds(seen.runs, redeals) + log_odds(seen.runs, 1) if redeals else seen.runs.sum(axis=1)
    return _finished(game, seen.line_to(int(worth.argmax())))


def _finished(game: Game, line: Line) -> Line:
    """A line to the end of the round, with its redeal. Without one it stops at its last gain."""
    placed = [reached.placed for reached in steps(game, line)]
    if placed[-1] < game.rules.goal and game.rules.has_redeal(game.redeals):
        return (*line, REDEAL)
    return line[: placed.index(max(placed))]


def _outcome(game: Game, width: int) -> float:
    if game.is_won or (seen := Round(game, width)).is_won:
        return 1
    redeals = redeals_left(game.rules, game.redeals)
    hope = 0 if seen.is_exhaustive else min(MOST_HOPE, HOPE_A_LAYER * seen.layers_of_work)
    later = best_chance(seen.runs, redeals)
    if _knows_its_redeals(game):
        later = {"winnable": 1, "unwinnable": 0, "unknown": later}[_through_redeals(game, width).verdict]
    return hope * (1 if redeals else AFTER_A_REDEAL) + (1 - hope) * AFTER_A_REDEAL * later


def _knows_its_redeals(game: Game) -> bool:
    return not game.rules.options["shuffle"] and game.rules.has_redeal(game.redeals)


def _through_redeals(game: Game, width: int) -> Solution:
    return search(game, width // 4)


def _width(game: Game, for_one_deck: int) -> int:
    """For about the same work whatever the options."""
    return for_one_deck // (20 if game.rules.number("decks") == 2 else 1) // (1 + _knows_its_redeals(game))


MIND = OrkenvandringMind()
