"""Hints from the solver. Each comes with its plan, so that following hints never goes in circles."""

import hashlib
import random
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from games.rules.cards import UNKNOWN, Position, as_seen
from games.rules.game import Game, deal, replay, steps
from games.rules.hints import simple_hint
from games.rules.view import figures
from games.solver.search import search, solve

# A sealed hint is bounded by work, not by time, so that it depends on the visible cards alone.
WORLDS, PLANS, SAMPLED_WIDTH = 20, 3, 12
OPEN_WIDTH = 2500
SECONDS = 0.5


class Plan(NamedTuple):
    moves: tuple[str, ...]
    winnable: bool | None = None


def plan_with_everything(game: Game) -> Plan:
    if game.rules.has_redeal(game.redeals):
        thrifty = solve(game, SECONDS / 2, redeals=False)
        solution = thrifty if thrifty.verdict == "winnable" else solve(game, SECONDS / 2)
    else:
        solution = solve(game, SECONDS)
    if solution.verdict == "winnable":
        return Plan(solution.moves, True)
    return Plan(_fall_back(game, solution.best_effort), False if solution.verdict == "unwinnable" else None)


def plan_from_visible(game: Game) -> Plan:
    """Everything below gets a game without the seed and the face-down cards, and so cannot use them."""
    blind = deal(game.rules, "", tuple(map(as_seen, game.position)))._replace(redeals=game.redeals)
    return _plan_blindly(blind)


@lru_cache(maxsize=2048)  # Everyone on a daily passes through the same early positions.
def _plan_blindly(blind: Game) -> Plan:
    if any(UNKNOWN in pile for pile in blind.position):
        return Plan(_by_sampling(blind) or _fall_back(blind, ()))
    solution = search(blind, OPEN_WIDTH * 48**2 // blind.rules.goal**2, redeals=False)
    return Plan(solution.moves or _fall_back(blind, solution.best_effort))


def _fall_back(game: Game, best_effort: tuple[str, ...]) -> tuple[str, ...]:
    if best_effort and (
        game.rules.has_redeal(game.redeals) or replay(game, best_effort).placed > game.placed
    ):
        return best_effort
    move = simple_hint(game)
    return (move,) if move else ()


def _by_sampling(blind: Game) -> tuple[str, ...]:
    """Deals the unseen cards many ways, and picks the way to turn a card that wins most of them."""
    dice = random.Random(hashlib.sha256(repr(blind.position).encode()).digest())
    worlds = [blind._replace(position=_imagine(blind, dice)) for _ in range(WORLDS)]
    lines = [(world, search(world, SAMPLED_WIDTH).moves) for world in worlds]
    openings = Counter(_until_a_card_turns(world, line) for world, line in lines if line)

    def wins(opening: tuple[str, ...]) -> tuple[int, int]:
        verdicts = [search(replay(world, opening), SAMPLED_WIDTH).verdict for world in worlds]
        return verdicts.count("winnable"), -len(opening)

    candidates = sorted(openings, key=lambda opening: (-openings[opening], len(opening)))[:PLANS]
    return max(candidates, key=wins) if len(candidates) > 1 else next(iter(candidates), ())


def _imagine(blind: Game, dice: random.Random) -> Position:
    unseen = list((Counter(blind.rules.cards) - Counter(sum(blind.position, ()))).elements())
    dice.shuffle(unseen)
    return tuple(
        tuple(f"*{unseen.pop()}" if card == UNKNOWN else card for card in pile) for pile in blind.position
    )


def _until_a_card_turns(world: Game, line: tuple[str, ...]) -> tuple[str, ...]:
    hidden = figures(world, []).hidden
    return line[: next(step.seq for step in steps(world, line) if figures(step, []).hidden < hidden)]
