"""Tables over a period. A league's is worked out when asked for; the site's is kept by the worker."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from django.db import connection, models, transaction

from games.deals.ranking import with_ranks
from leaderboard.daily.standings import PAGE_SIZE
from leaderboard.models import League, Total
from leaderboard.seasons.points import Period, Sum, add_up, daily_points
from players.models import Player

BATCH = 1000
STORE = f"""
    INSERT INTO {Total._meta.db_table} ("table", player_id, points, days) VALUES (%s, %s, %s, %s)
    ON CONFLICT ("table", player_id) DO UPDATE SET points = excluded.points, days = excluded.days
"""


class Place(NamedTuple):
    rank: int
    player: Player
    points: int
    days: int

    def entry(self) -> dict[str, object]:
        return self._asdict() | {"player": self.player.public()}


class Places(NamedTuple):
    page: list[Place]
    mine: Place | None
    has_more: bool


@dataclass(frozen=True)
class Season:
    game: str
    period: Period
    clean: bool = False
    league: League | None = None

    @property
    def key(self) -> str:
        return f"{self.game}/{'clean' if self.clean else 'any'}/{self.period.kind}/{self.period.first}"

    def work_out(self) -> dict[str, Sum]:
        if self.period.kind == "all" and not self.league:  # From the months, not from every result there is.
            months = Total.objects.filter(
                table__startswith=self.key.replace(f"all/{self.period.first}", "month/")
            )
            sums = months.values_list("player").annotate(models.Sum("points"), models.Sum("days"))
            return {player_id: Sum(points, days) for player_id, points, days in sums.iterator()}
        among = self.league.memberships.all() if self.league else None
        days = daily_points(self.game, self.period.first, self.period.last, clean=self.clean, among=among)
        return add_up(self.period.kind, days)

    def store(self) -> None:
        """Writes only what has changed, a little at a time, so that no move waits long for the database."""
        sums, stored, gone = self.work_out(), Total.objects.filter(table=self.key), []
        for player_id, *amounts in stored.values_list("player", "points", "days").iterator():
            if player_id not in sums:
                gone.append(player_id)
            elif sums[player_id] == tuple(amounts):
                del sums[player_id]
        for start in range(0, len(gone), BATCH):
            stored.filter(player__in=gone[start : start + BATCH]).delete()
        changed = ((self.key, player_id, *sums[player_id]) for player_id in sorted(sums))
        while batch := list(islice(changed, BATCH)):
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.executemany(STORE, batch)

    def places(self, viewer: Player | None, start: int = 0, size: int = PAGE_SIZE) -> Places:
        if self.league:
            return self._league_places(viewer, start, size)
        totals = Total.objects.filter(table=self.key).select_related("player").order_by("-points", "player")

        def place(total: Total) -> Place:
            rank = 1 + totals.filter(points__gt=total.points).count()
            return Place(rank, total.player, total.points, total.days)

        rows = list(totals[start : start + size + 1])
        first_rank = place(rows[0]).rank if rows else None
        ranked = with_ranks(rows[:size], lambda total: total.points, place=start + 1, rank=first_rank)
        page = [Place(rank, total.player, total.points, total.days) for rank, total in ranked]
        mine = totals.filter(player=viewer).first() if viewer else None
        return Places(page, place(mine) if mine else None, len(rows) > size)

    def _league_places(self, viewer: Player | None, start: int, size: int) -> Places:
        sums = self.work_out()
        players = sorted(
            Player.objects.filter(id__in=sums), key=lambda player: (-sums[player.id].points, player.id)
        )
        ranked = with_ranks(players, lambda player: sums[player.id].points)
        places = [Place(rank, player, *sums[player.id]) for rank, player in ranked]
        mine = next((place for place in places if place.player == viewer), None)
        return Places(places[start : start + size], mine, len(places) > start + size)
