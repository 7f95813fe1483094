"""Hints on an unsealed deal. Each comes with its plan, so that following hints never goes in circles."""

from typing import NamedTuple

from games.rules.game import Game, play, replay
from games.rules.hints import suggest, way_forward
from games.rules.memory import Knowledge
from games.rules.notation import DRAW, WORDS
from games.solver.search import solve

SECONDS = 0.5


class Plan(NamedTuple):
    moves: tuple[str, ...]
    winnable: bool | None = None


def plan_with_everything(game: Game) -> Plan:
    if _has_a_costly_redeal(game):
        thrifty = solve(game, SECONDS / 2, redeals=False)
        solution = thrifty if thrifty.verdict == "winnable" else solve(game, SECONDS / 2)
    else:
        solution = solve(game, SECONDS)
    if solution.verdict == "winnable":
        obvious = _passed_over(Knowledge.of(game), solution.moves)
        if obvious and solve(play(game, obvious), SECONDS / 4).verdict == "winnable":
            return Plan((obvious,), True)
        return Plan(_until_the_next_turn(solution.moves), True)
    return Plan(
        _fall_back(Knowledge.of(game), game, solution.best_effort),
        False if solution.verdict == "unwinnable" else None,
    )


def _passed_over(known: Knowledge, line: tuple[str, ...]) -> str | None:
    """The card move that a person would make where this line draws. A hint gives it, unless it does harm."""
    obvious = suggest(known) if line[:1] == (DRAW,) else None
    return None if obvious in WORDS else obvious


def _until_the_next_turn(line: tuple[str, ...]) -> tuple[str, ...]:
    """Through one run of draws and the moves after it. Each such plan uses up some of the stock."""
    first = line.index(DRAW) if DRAW in line else len(line)
    turns = (at for at in range(first + 1, len(line)) if line[at] == DRAW and line[at - 1] not in WORDS)
    return line[: next(turns, None)]


def _has_a_costly_redeal(game: Game) -> bool:
    return "redeals" in game.rules.figures and game.rules.has_redeal(game.redeals)


def _fall_back(known: Knowledge, game: Game, best_effort: tuple[str, ...]) -> tuple[str, ...]:
    if best_effort and (_has_a_costly_redeal(game) or replay(game, best_effort).placed > game.placed):
        return best_effort
    return way_forward(known)
