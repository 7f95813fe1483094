"""The robots that stand in, from the weakest. A win takes a player a rung up, and a loss a rung down."""

from typing import NamedTuple

from games.models import Match, Side
from games.robots.levels import Level


class Rung(NamedTuple):
    level: Level
    seconds: float  # For an ordinary move, on average.


RUNGS = (
    Rung(Level.NOVICE, 6.0),
    Rung(Level.NOVICE, 4.0),
    Rung(Level.CLUB, 3.4),
    Rung(Level.MASTER, 3.0),
    Rung(Level.MASTER, 2.3),
    Rung(Level.MASTER, 1.7),
    Rung(Level.MASTER, 1.2),
)
FIRST = 1
STEPS: dict[str, int] = {Side.Result.WON: 1, Side.Result.DRAWN: 0, Side.Result.LOST: -1}


def after(rung: int, result: str) -> int:
    return max(0, min(rung + STEPS[result], len(RUNGS) - 1))


def rung_of(player_id: str, game: str) -> int:
    sides = Side.objects.filter(player=player_id, match__game=game, match__opponent=Match.Opponent.ROBOT)
    latest = sides.exclude(result="").order_by("-match__finished_at").values_list("match__rung", "result")
    for rung, result in latest[:1]:
        return after(rung or 0, result)
    return FIRST
