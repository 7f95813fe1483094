"""Points by daily rank, added up over weeks, months and all time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from django.db.models import QuerySet

from games.deals import featured
from games.deals.ranking import points_for, with_ranks
from games.models import Deal
from leaderboard.models import Board, Result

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


def ranks_of(ordered: Iterable[tuple[str, int, int]]) -> Iterator[tuple[str, int]]:
    """Each player's rank, from rows of player, score and time."""
    return ((row[0], rank) for rank, row in with_ranks(ordered, lambda row: row[1:]))


def points_of(ordered: Sequence[tuple[str, int, int]]) -> dict[str, int]:
    """Each player's points, from a whole field's rows of player, score and time."""
    field, points, amount, ahead = len(ordered), {}, 0, None
    for place, (player_id, score, milliseconds) in enumerate(ordered, 1):
        if (score, milliseconds) != ahead:
            amount, ahead = points_for(place, field), (score, milliseconds)
        points[player_id] = amount
    return points


def daily_points(
    game: str, first: date, last: date, *, among: QuerySet[Any, Any], clean: bool = False
) -> Iterator[dict[str, int]]:
    """Each day's points when only the players with these ids are ranked, and perhaps only clean games."""
    days = Deal.objects.filter(featured.counting_in(game), date__range=(first, last))
    return (points for _, points in points_by_daily(days, among=among, clean=clean))


def points_by_daily(
    dailies: QuerySet[Deal] | list[int], *, among: QuerySet[Any, Any], clean: bool = False
) -> Iterator[tuple[int, dict[str, int]]]:
    """The same for any dailies, each with its id."""
    results = Result.objects.filter(deal__in=dailies, board=Board.PEOPLE, player__in=among)
    if clean:
        results = results.filter(is_clean=True)
    rows = results.order_by("deal", "score", "milliseconds").values_list(
        "deal", "player", "score", "milliseconds"
    )
    for deal_id, of_deal in groupby(rows.iterator(), itemgetter(0)):
        yield deal_id, points_of([row[1:] for row in of_deal])


def best_of_week(amounts: Sequence[int]) -> Sum:
    return Sum(sum(sorted(amounts, reverse=True)[:COUNTED_IN_A_WEEK]), len(amounts))


class Tally:
    """Days added up. One is never changed, so that threads can share it."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.points: dict[str, int] = {}
        self.days = Counter[str]()
        self.week: list[dict[str, int]] = []  # Only a week drops days, and so has to know each.

    def plus(self, days: Iterable[dict[str, int]]) -> "Tally":
        more = Tally(self.kind)
        more.points, more.days, more.week = self.points.copy(), self.days.copy(), self.week.copy()
        for day in days:
            more.days.update(day.keys())
            if self.kind == "week":
                more.week.append(day)
            else:
                for player_id, amount in day.items():
                    more.points[player_id] = more.points.get(player_id, 0) + amount
        return more

    def sums(self) -> dict[str, Sum]:
        if self.kind == "week":
            return {id_: best_of_week([day[id_] for day in self.week if id_ in day]) for id_ in self.days}
        return {id_: Sum(self.points[id_], days) for id_, days in self.days.items()}
