"""A tournament's table, from what its closed rounds have given."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.contests.tournaments.rounds import time_counted
from games.deals.ranking import with_ranks
from games.models import Entrant, Placing, Round, Tournament


class Gain(NamedTuple):
    rank: int
    points: int
    milliseconds: int


class Line(NamedTuple):
    player_id: str
    name: str
    is_bot: bool
    has_left: bool
    gains: tuple[Gain | None, ...]  # For each closed round. None if they did not play it.
    points: int
    first_places: int
    milliseconds: int

    @property
    def order(self) -> tuple[int, int, int]:
        return -self.points, -self.first_places, self.milliseconds


def table_of(tournament: Tournament, closed: Sequence[Round]) -> list[tuple[int, Line]]:
    """With each line's rank. Someone who left without playing is not in it."""
    gains: defaultdict[int, dict[int, Gain]] = defaultdict(dict)
    placings = Placing.objects.filter(round__in=closed).values_list("entrant", "round", *Gain._fields)
    for entrant_id, round_id, *gain in placings:
        gains[entrant_id][round_id] = Gain(*gain)
    listed = tournament.entrants.exclude(state=Entrant.State.REMOVED).filter(player__is_active=True)
    limits, lines = [time_counted(round_) for round_ in closed], []
    for entrant_id, state, *player in listed.order_by("id").values_list(
        "id", "state", "player", "player__name", "player__is_bot"
    ):
        own = tuple(gains[entrant_id].get(round_.id) for round_ in closed)
        played, has_left = list(filter(None, own)), state == Entrant.State.LEFT
        if played or not has_left:
            time = sum(gain.milliseconds if gain else limit for gain, limit in zip(own, limits, strict=True))
            points, firsts = sum(gain.points for gain in played), sum(gain.rank == 1 for gain in played)
            lines.append(Line._make((*player, has_left, own, points, firsts, time)))
    return list(with_ranks(sorted(lines, key=lambda line: line.order), lambda line: line.order))


def tie_breaks(lines: Sequence[Line]) -> dict[tuple[int, int, int], str | None]:
    """By a line's `order`: the last figure that it took to part it from others with the same points."""
    orders = {line.order for line in lines}
    on_points, on_firsts = Counter(order[0] for order in orders), Counter(order[:2] for order in orders)
    return {
        order: "milliseconds"
        if on_firsts[order[:2]] > 1
        else "first_places"
        if on_points[order[0]] > 1
        else None
        for order in orders
    }
