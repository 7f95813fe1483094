"""From the results of a season's dailies to its order."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from hashlib import blake2b
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.deals import featured
from games.deals.ranking import with_ranks
from games.models import Deal
from leaderboard.models import Board, Result, Season
from leaderboard.periods.points import points_by_daily

Day = dict[str, int]  # Each player's points, over all the games that counted that day.
PlayerIds = QuerySet[Any, Any]


class Line(NamedTuple):
    rank: int
    player_id: str
    points: int
    days: int
    firsts: int


def dailies_of(season: Season, first: date = date.min, last: date = date.max) -> dict[int, date]:
    """The day of each daily that counts, by its id."""
    span = max(first, season.first_day), min(last, season.last_day)
    return {
        daily.id: daily.date
        for daily in Deal.objects.filter(date__range=span).only("date", "game", "featured")
        if daily.date
        and season.counts(daily.date)
        and not featured.names_of(daily).isdisjoint(season.games_on(daily.date))
    }


def days_of(dailies: dict[int, date], among: PlayerIds) -> list[Day]:
    days = defaultdict[date, Counter[str]](Counter)
    for deal_id, points in points_by_daily(list(dailies), among=among):
        days[dailies[deal_id]].update(points)
    return list(days.values())


def order(days: Iterable[Day], best_days: int | None) -> list[Line]:
    """By the sum of each player's best days, then by days in first place. Full ties share a rank."""
    amounts, firsts = defaultdict[str, list[int]](list), Counter[str]()
    for day in days:
        most = max(day.values())
        for player_id, points in day.items():
            amounts[player_id].append(points)
            firsts[player_id] += points == most
    totals = {
        id_: (sum(sorted(each, reverse=True)[:best_days]), firsts[id_]) for id_, each in amounts.items()
    }
    ranked = with_ranks(sorted(sorted(totals), key=totals.__getitem__, reverse=True), totals.get)
    return [Line(rank, id_, totals[id_][0], len(amounts[id_]), firsts[id_]) for rank, id_ in ranked]


def digest_of(dailies: dict[int, date], among: PlayerIds) -> str:
    """Tells whether the same games would be counted again."""
    results = Result.objects.filter(deal__in=list(dailies), board=Board.PEOPLE, player__in=among)
    return blake2b(" ".join(sorted(results.values_list("pk", flat=True))).encode(), digest_size=8).hexdigest()
