"""A page of a daily's table, or of a table over a period."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from functools import partial
from urllib.parse import urlencode

from django.urls import reverse

from games.deals import dailies, featured
from games.models import Deal
from games.robots.levels import Level
from leaderboard.daily.fastest import FastestFirst
from leaderboard.daily.standings import PAGE_SIZE, Standing, Table
from leaderboard.leagues.membership import MOST_MEMBERS
from leaderboard.models import Board, League, Membership, Result, Total
from leaderboard.periods.points import KINDS, Period
from leaderboard.periods.tables import PeriodTable, Place, Places
from players.prepared import prepared
from portal.fresh.page import STRANGER, Content, Look, Page, Parts, piece
from portal.pages import changes, comparisons
from portal.pages.common import Ladder, dailies_on

_results_of = prepared(
    lambda deal_id, player_ids: Result.objects.filter(deal=deal_id, player__in=player_ids).select_related(
        "attempt", "player"
    )
)
_totals_of = prepared(
    lambda table, player_ids: Total.objects.filter(table=table, player__in=player_ids).select_related(
        "player"
    )
)


def outsiders(league_id: str, player_ids: Collection[str]) -> set[str]:
    members = Membership.objects.filter(league_id=league_id, player__is_active=True)
    return set(player_ids) - set(members.values_list("player", flat=True))


@dataclass(frozen=True)
class Leaderboard(Page):
    game: str
    iso_day: str
    league_id: str
    clean: bool

    @property
    def day(self) -> date:
        return date.fromisoformat(self.iso_day)

    @property
    def league(self) -> League | None:
        """Tables need only its id."""
        return League(id=self.league_id) if self.league_id else None

    @property
    def filters(self) -> dict[str, str]:
        """The query that leads to the top of this table."""
        return {"league": self.league_id, "clean": "true" if self.clean else ""}

    def address(self, **place: object) -> str:
        query = urlencode({name: value for name, value in (self.filters | place).items() if value})
        return reverse("leaderboard", args=[self.game, self.day]) + (f"?{query}" if query else "")

    def daily(self, look: Look) -> Deal | None:
        return featured.named(self.game, dailies_on(look, self.day))

    def league_topics(self) -> list[str]:
        return [changes.league(self.league_id), changes.league_results(self.league_id, self.game)]

    def shut_out(self, player_ids: Collection[str]) -> set[str]:
        return outsiders(self.league_id, player_ids) if self.league_id else set()


@dataclass(frozen=True)
class DayBoard(Leaderboard):
    bots: bool
    after: str
    fastest: bool

    @property
    def filters(self) -> dict[str, str]:
        return super().filters | {
            "bots": "true" if self.bots else "",
            "order": "fastest" if self.fastest else "",
        }

    def topics(self, look: Look) -> list[str]:
        table = self.league_topics() if self.league_id else [changes.results(self.game, self.day)]
        return [changes.DAILIES, *table]

    def table(self, look: Look) -> Table:
        board = Board.BOTS if self.bots else Board.PEOPLE
        return (FastestFirst if self.fastest else Table)(self.daily(look), board, self.clean, self.league)

    def _top(self, look: Look, table: Table) -> tuple[Content, set[str]]:
        """The rows, and whose they are."""

        def make() -> tuple[Content, set[str]]:
            standings, following = table.page(self.after)
            context = {
                "daily": table.deal,
                "standings": standings,
                "is_awaited": self.day == look.today and self.game in (*dailies.games(), featured.FEATURED),
                "by_rank": self.fastest and self.address(order=""),
                "by_time": not self.fastest and self.address(order="fastest"),
                "top": self.after and self.address(),
                "next": following and self.address(after=following),
            }
            shown = {each.result.player_id for each in standings}
            return Content.rendered("leaderboard/board/day.html", context), shown

        return look.keep(("top", table.deal and table.deal.id), make, *self.topics(look))

    def shared(self, look: Look) -> Iterable[tuple[str, Content]]:
        table = self.table(look)
        yield "standings", self._top(look, table)[0]
        if daily := table.deal:
            state = daily.id, daily.par, daily.sealed
            facts = {"daily": daily, "par": daily.par, "grade": daily.grade, "levels": list(Level)}
            yield look.part("par", "games/par.html", lambda: facts, variant=state)
            yield look.part("deal", "leaderboard/board/deal.html", lambda: facts, variant=state)
            if daily.sealed:
                yield "replays", piece("leaderboard/board/sealed.html", closes_at=daily.closes_at)

    def personal(self, look: Look, player_ids: Collection[str]) -> dict[str, Parts]:
        table = self.table(look)
        if not (daily := table.deal):
            return {}
        shown, viewers = self._top(look, table)[1], set(player_ids) - {STRANGER}
        wanted = viewers - shown if daily.sealed else viewers
        found: dict[str, Parts] = {}
        for result in _results_of(daily.id, list(wanted)) if wanted else ():
            parts = found[result.player_id] = {}
            if not daily.sealed:
                leading = look.keep("leaders", partial(comparisons.leaders, table), *self.topics(look))
                if offer := comparisons.offer(daily.game, result.attempt_id, leading):
                    parts["compare"] = piece("leaderboard/board/compare.html", offer=offer)
            is_listed = result.board == table.board and (result.is_clean or not self.clean)
            if is_listed and result.player_id not in shown:
                ladder = look.keep("ladder", partial(Ladder, table), *self.topics(look))
                standing = Standing(ladder.rank(result.score, result.milliseconds), result)
                context = {"standing": standing, "rules": daily.rules, "apart": True}
                parts["own-row"] = Content.rendered("leaderboard/daily_row.html", context)
        return found


@dataclass(frozen=True)
class PeriodBoard(Leaderboard):
    kind: str
    start: int

    @property
    def filters(self) -> dict[str, str]:
        return {"period": self.kind} | super().filters

    @property
    def period_table(self) -> PeriodTable:
        kind = next(kind for kind in KINDS if kind == self.kind)
        return PeriodTable(self.game, Period.around(kind, self.day), self.clean, self.league)

    def topics(self, look: Look) -> list[str]:
        return [changes.DAILIES, *(self.league_topics() if self.league_id else [changes.TOTALS])]

    def _members(self, look: Look) -> list[Place]:
        return look.keep(
            "members", lambda: self.period_table.places(None, size=MOST_MEMBERS).page, *self.topics(look)
        )

    def _top(self, look: Look) -> tuple[Content, set[str]]:
        """The rows, and whose they are."""

        def make() -> tuple[Content, set[str]]:
            end = self.start + PAGE_SIZE
            if self.league_id:
                members = self._members(look)
                places = Places(members[self.start : end], None, len(members) > end)
            else:
                places = self.period_table.places(None, self.start)
            context = {
                "places": places,
                "top": self.start and self.address(),
                "next": places.has_more and self.address(start=end),
            }
            shown = {place.player.id for place in places.page}
            return Content.rendered("leaderboard/board/period.html", context), shown

        return look.keep("top", make, *self.topics(look))

    def shared(self, look: Look) -> Iterable[tuple[str, Content]]:
        yield "standings", self._top(look)[0]

    def _places_of(self, look: Look, player_ids: set[str]) -> Iterable[Place]:
        if self.league_id:
            yield from (place for place in self._members(look) if place.player.id in player_ids)
            return
        key = self.period_table.key

        def ladder() -> list[int]:
            return list(Total.objects.filter(table=key).order_by("points").values_list("points", flat=True))

        for total in _totals_of(key, list(player_ids)) if player_ids else ():
            points = look.keep("ladder", ladder, changes.TOTALS)
            rank = 1 + len(points) - bisect_right(points, total.points)
            yield Place(rank, total.player, total.points, total.days)

    def personal(self, look: Look, player_ids: Collection[str]) -> dict[str, Parts]:
        elsewhere = set(player_ids) - self._top(look)[1] - {STRANGER}
        return {
            place.player.id: {
                "own-row": Content.rendered("leaderboard/points_row.html", {"place": place, "apart": True})
            }
            for place in self._places_of(look, elsewhere)
        }
