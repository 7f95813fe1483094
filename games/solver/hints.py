"""Hints from the solver. Each comes with its plan, so that following hints never goes in circles."""

import hashlib
import random
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from games.rules.cards import Position
from games.rules.game import Game, deal, play, replay, steps, unseen_in
from games.rules.hints import suggest
from games.rules.memory import UNSEEN, Knowledge
from games.rules.notation import DRAW, WORDS
from games.solver.search import search, solve

# A sealed hint is bounded by work, not by time, so that it depends on the visible cards alone.
WORLDS, PLANS, SAMPLED_WIDTH = 20, 3, 12
MOST_UNSEEN = 48  # With more unseen cards, so few worlds tell nothing, and take too long to search.
OPEN_WORK = 6_000_000  # The width of a beam, times the square of the cards to place.
NOISE = 3  # In wins: so narrow a search misses that many more by chance alone.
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


def plan_from_visible(game: Game) -> Plan:
    return _plan_blindly(Knowledge.of(game))


@lru_cache(maxsize=2048)  # Everyone on a daily passes through the same early positions.
def _plan_blindly(known: Knowledge) -> Plan:
    blind = deal(known.rules, "", known.position)._replace(redeals=known.redeals)
    if unseen := sum(pile.count(UNSEEN) for pile in known.position):
        sampled = _by_sampling(known, blind) if unseen <= MOST_UNSEEN else ()
        return Plan(sampled or _fall_back(known, blind, ()))
    solution = search(blind, OPEN_WORK // known.rules.goal**2, redeals=False)
    return Plan(solution.moves or _fall_back(known, blind, solution.best_effort))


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
    move = suggest(known)
    return (move,) if move else ()


def _by_sampling(known: Knowledge, blind: Game) -> tuple[str, ...]:
    """Deals the unseen cards many ways, and picks the way to show one of them that wins most often."""
    dice = random.Random(hashlib.sha256(repr(blind.position).encode()).digest())
    unseen = tuple(pile.count(UNSEEN) for pile in blind.position)
    worlds = [blind._replace(position=_imagine(blind, dice), unseen=unseen) for _ in range(WORLDS)]
    lines = [(world, search(world, SAMPLED_WIDTH).moves) for world in worlds]
    openings = Counter(_until_a_card_shows(world, line) for world, line in lines if line)

    def wins(opening: tuple[str, ...]) -> tuple[int, int]:
        verdicts = [search(replay(world, opening), SAMPLED_WIDTH).verdict for world in worlds]
        return verdicts.count("winnable"), -len(opening)

    candidates = sorted(openings, key=lambda opening: (-openings[opening], len(opening)))[:PLANS]
    best = max(candidates, key=wins) if len(candidates) > 1 else next(iter(candidates), ())
    obvious = _passed_over(known, best)
    return (obvious,) if obvious and wins((obvious,))[0] >= wins(best)[0] - NOISE else best


def _imagine(blind: Game, dice: random.Random) -> Position:
    seen = Counter(card.removeprefix("*") for pile in blind.position for card in pile)
    unseen = list((Counter(blind.rules.cards) - seen).elements())
    dice.shuffle(unseen)
    return tuple(
        tuple(f"*{unseen.pop()}" if card == UNSEEN else card for card in pile) for pile in blind.position
    )


def _until_a_card_shows(world: Game, line: tuple[str, ...]) -> tuple[str, ...]:
    return line[: next((step.seq for step in steps(world, line) if unseen_in(step) != world.unseen), None)]
