"""Tables over a period. A league's is summed by whoever asks; the site's is kept by the worker."""

from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from games.deals.ranking import with_ranks
from leaderboard.daily.standings import PAGE_SIZE
from leaderboard.models import League, Total
from leaderboard.periods.league_sums import league_sums
from leaderboard.periods.points import Period
from players.models import Player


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
class PeriodTable:
    game: str
    period: Period
    clean: bool = False
    league: League | None = None

    @property
    def key(self) -> str:
        return f"{self.game}/{'clean' if self.clean else 'any'}/{self.period.kind}/{self.period.first}"

    def places(self, viewer: Player | None, start: int = 0, size: int = PAGE_SIZE) -> Places:
        if self.league:
            return self._league_places(self.league, viewer, start, size)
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

    def _league_places(self, league: League, viewer: Player | None, start: int, size: int) -> Places:
        sums = league_sums(league.id, self.game, self.period, self.clean).now().sums()
        order = sorted((-total.points, player_id) for player_id, total in sums.items())
        ranks = {row[1]: rank for rank, row in with_ranks(order, itemgetter(0))}
        shown = [player_id for _, player_id in order[start : start + size]]
        players = Player.objects.in_bulk(shown)
        page = [Place(ranks[id_], players[id_], *sums[id_]) for id_ in shown if id_ in players]
        mine = Place(ranks[viewer.id], viewer, *sums[viewer.id]) if viewer and viewer.id in sums else None
        return Places(page, mine, len(order) > start + size)
