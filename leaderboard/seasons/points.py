"""Points by daily rank, added up over weeks, months and all time."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import groupby
from typing import Literal, NamedTuple

from django.db.models import QuerySet

from games.deals.ranking import with_ranks
from games.models import Deal
from leaderboard.models import Board, Membership, Result

Kind = Literal["week", "month", "all"]
KINDS: tuple[Kind, ...] = ("week", "month", "all")
COUNTED_IN_A_WEEK = 5


class Period(NamedTuple):
    kind: Kind
    first: date
    last: date

    @classmethod
    def around(cls, kind: Kind, day: date) -> "Period":
        if kind == "week":
            monday = day - timedelta(days=day.weekday())
            return cls(kind, monday, monday + timedelta(days=6))
        if kind == "month":
            first = day.replace(day=1)
            return cls(kind, first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1))
        return cls(kind, date.min, date.max)


class Sum(NamedTuple):
    points: int
    days: int


def points_for(rank: int, field: int) -> int:
    """The share of the field that you beat or equal, so the first gets 100 and everyone gets some."""
    return math.ceil(100 * (field - rank + 1) / field)


def ranks_of(ordered: Iterable[tuple[str, int, int]]) -> Iterator[tuple[str, int]]:
    """Each player's rank, from rows of player, score and time."""
    return ((row[0], rank) for rank, row in with_ranks(ordered, lambda row: row[1:]))


def daily_points(
    game: str, first: date, last: date, *, clean: bool = False, among: QuerySet[Membership] | None = None
) -> Iterator[tuple[date, dict[str, int]]]:
    """Ranks are within the table asked for: among clean games, or among a league's members."""
    days = dict(Deal.objects.filter(game=game, date__range=(first, last)).values_list("id", "date"))
    results = Result.objects.filter(deal__in=days, board=Board.PEOPLE)
    if clean:
        results = results.filter(is_clean=True)
    if among is not None:
        results = results.filter(player__in=among.values("player"))
    rows = results.order_by("deal", "score", "milliseconds").values_list(
        "deal", "player", "score", "milliseconds"
    )
    for deal_id, of_deal in groupby(rows.iterator(), lambda row: row[0]):
        ranks = dict(ranks_of(row[1:] for row in of_deal))
        yield (
            days[deal_id] or first,
            {player_id: points_for(rank, len(ranks)) for player_id, rank in ranks.items()},
        )


def add_up(kind: Kind, days: Iterable[tuple[date, dict[str, int]]]) -> dict[str, Sum]:
    earned = defaultdict(list)
    for _, points in days:
        for player_id, amount in points.items():
            earned[player_id].append(amount)
    counted = COUNTED_IN_A_WEEK if kind == "week" else None
    return {
        player_id: Sum(sum(sorted(each, reverse=True)[:counted]), len(each))
        for player_id, each in earned.items()
    }
