"""The worker's upkeep of the site's own tables.

Each player's points for each daily are stored. A new count of a daily is compared with those, and only the
players whose points differ have their week, month and all-time totals moved, in the same transaction.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple, TypeVar

from django.db import connection, models

from games.models import Deal
from leaderboard.models import Board, DayPoints, Result, Total
from leaderboard.periods.points import KINDS, Period, Sum, best_of_week, points_of
from leaderboard.periods.tables import PeriodTable
from players.slices import ROWS, one_slice

T = TypeVar("T")
Totals = dict[tuple[str, str], Sum]  # By table and player. One of no days is to be removed.

PLAYERS = ROWS // 7  # Each has a row for the day, and six totals.
STORE_TOTAL = f"""
    INSERT INTO {Total._meta.db_table} ("table", player_id, points, days) VALUES (%s, %s, %s, %s)
    ON CONFLICT ("table", player_id) DO UPDATE SET points = excluded.points, days = excluded.days
"""
DROP_TOTAL = f'DELETE FROM {Total._meta.db_table} WHERE "table" = %s AND player_id = %s'
STORE_DAY = f"""
    INSERT INTO {DayPoints._meta.db_table} (deal_id, player_id, points, clean_points) VALUES (%s, %s, %s, %s)
    ON CONFLICT (deal_id, player_id) DO UPDATE
    SET points = excluded.points, clean_points = excluded.clean_points
"""
DROP_DAY = f"DELETE FROM {DayPoints._meta.db_table} WHERE deal_id = %s AND player_id = %s"
COLUMNS = ("points", "clean_points")  # Like each pair of points below, indexed by `PeriodTable.clean`.
NOTHING, NO_SUM = (0, 0), Sum(0, 0)


class Change(NamedTuple):
    player_id: str
    before: tuple[int, int]
    after: tuple[int, int]


def count(daily: Deal) -> None:
    for changes in _batches(_changes(daily), PLAYERS):
        totals = _moved_totals(daily, changes)
        with one_slice():
            _store_day(daily, changes)
            _store_totals(totals)


def rebuild(dailies: Collection[Deal]) -> None:
    """Trusts nothing that is stored of these dailies, or of the tables that they count in."""
    for daily in dailies:
        for changes in _batches(_changes(daily), ROWS):
            with one_slice():
                _store_day(daily, changes)
    for kind in KINDS:
        for game, period in {(each.game, Period.around(kind, each.date)) for each in dailies if each.date}:
            for clean in (False, True):
                _sum_anew(PeriodTable(game, period, clean))


def _batches(items: Iterator[T], size: int) -> Iterator[list[T]]:
    while batch := list(islice(items, size)):
        yield batch


def _changes(daily: Deal) -> Iterator[Change]:
    results = Result.objects.filter(deal=daily, board=Board.PEOPLE).order_by("score", "milliseconds")
    rows = list(results.values_list("player", "score", "milliseconds", "is_clean"))
    points, clean = points_of([row[:3] for row in rows]), points_of([row[:3] for row in rows if row[3]])
    stored = DayPoints.objects.filter(deal=daily).values_list("player", *COLUMNS)
    earlier = {row[0]: (row[1], row[2]) for row in stored.iterator()}
    for player_id in sorted(points.keys() | earlier.keys()):
        before, after = earlier.get(player_id, NOTHING), (points.get(player_id, 0), clean.get(player_id, 0))
        if before != after:
            yield Change(player_id, before, after)


def _deals_in(game: str, period: Period) -> list[int]:
    dailies = Deal.objects.filter(game=game, date__range=(period.first, period.last))
    return list(dailies.values_list("id", flat=True))


def _moved_totals(daily: Deal, changes: list[Change]) -> Totals:
    day, player_ids = daily.date or date.min, [change.player_id for change in changes]
    other_days = set(_deals_in(daily.game, Period.around("week", day))) - {daily.id}
    rest_of_week = defaultdict(list)
    earned = DayPoints.objects.filter(deal__in=other_days, player__in=player_ids)
    for player_id, *pair in earned.values_list("player", *COLUMNS):
        rest_of_week[player_id].append(pair)
    keys = [
        [PeriodTable(daily.game, Period.around(kind, day), clean).key for kind in KINDS]
        for clean in (False, True)
    ]
    rows = Total.objects.filter(table__in=keys[0][1:] + keys[1][1:], player__in=player_ids)
    stored = {row[:2]: row[2:] for row in rows.values_list("table", "player", "points", "days")}
    totals: Totals = {}
    for player_id, before, after in changes:
        for clean, (week, *longer) in enumerate(keys):
            if (old := before[clean]) != (new := after[clean]):
                amounts = [new, *(pair[clean] for pair in rest_of_week[player_id])]
                totals[week, player_id] = best_of_week([amount for amount in amounts if amount])
                for key in longer:
                    points, days = stored.get((key, player_id), NO_SUM)
                    totals[key, player_id] = Sum(points + new - old, days + bool(new) - bool(old))
    return totals


def _sum_anew(table: PeriodTable) -> None:
    sums, stored = _sums(table), Total.objects.filter(table=table.key)
    for player_id, points, days in stored.values_list("player", "points", "days").iterator():
        if sums.setdefault(player_id, NO_SUM) == (points, days):
            del sums[player_id]
    for player_ids in _batches(iter(sorted(sums)), ROWS):
        with one_slice():
            _store_totals({(table.key, player_id): sums[player_id] for player_id in player_ids})


def _sums(table: PeriodTable) -> dict[str, Sum]:
    period, column = table.period, COLUMNS[table.clean]
    if period.kind == "all":  # From the months, not from every day there is.
        months = Total.objects.filter(table__startswith=table.key.replace(f"all/{period.first}", "month/"))
        sums = months.values_list("player").annotate(models.Sum("points"), models.Sum("days"))
        return {player_id: Sum(points, days) for player_id, points, days in sums.iterator()}
    earned = DayPoints.objects.filter(deal__in=_deals_in(table.game, period)).exclude(**{column: 0})
    amounts = defaultdict(list)
    for player_id, amount in earned.values_list("player", column).iterator():
        amounts[player_id].append(amount)
    return {
        player_id: best_of_week(each) if period.kind == "week" else Sum(sum(each), len(each))
        for player_id, each in amounts.items()
    }


def _store_day(daily: Deal, changes: list[Change]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(STORE_DAY, [(daily.id, id_, *after) for id_, _, after in changes if any(after)])
        cursor.executemany(DROP_DAY, [(daily.id, id_) for id_, _, after in changes if not any(after)])


def _store_totals(totals: Totals) -> None:
    """A player who is being deleted may have lost a total already, and so go below nothing."""
    with connection.cursor() as cursor:
        cursor.executemany(STORE_TOTAL, [(*key, *total) for key, total in totals.items() if min(total) > 0])
        cursor.executemany(DROP_TOTAL, [key for key, total in totals.items() if min(total) <= 0])
