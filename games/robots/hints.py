"""Hints on a sealed deal, where only what the player has seen may count."""

from functools import lru_cache

from games.robots.levels import Level
from games.robots.mind import Line, mind_for
from games.rules.game import Game
from games.rules.hints import way_forward
from games.rules.memory import Knowledge
from games.solver.hints import Plan


def plan_from_visible(game: Game) -> Plan:
    return Plan(_plan(Knowledge.of(game)))


@lru_cache(maxsize=2048)  # Everyone on a daily passes through the same early positions.
def _plan(known: Knowledge) -> Line:
    """Where master would resign, a card more placed may still lift the player's rank."""
    return known.until_news(mind_for(known.rules).plan(known, Level.MASTER) or way_forward(known))
