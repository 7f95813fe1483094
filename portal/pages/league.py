"""A league's page. It follows its members only, so that nobody else's play costs it anything."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from django.urls import reverse

from games.deals import dailies, featured
from games.live import topics
from games.models import Deal
from leaderboard.daily.standings import Standing, Table
from leaderboard.leagues import news
from leaderboard.leagues.membership import MOST_MEMBERS, games_on_offer
from leaderboard.models import League
from leaderboard.periods.points import Period
from leaderboard.periods.tables import PeriodTable, Places
from leaderboard.seasons import planning
from players import addresses
from players.models import Player
from portal.fresh.page import Content, Look, Page, Parts
from portal.pages import changes, seasons
from portal.pages.common import LEAGUE_ROWS, Ladder, ready_today
from portal.pages.leaderboards import outsiders
from portal.pages.replays import Replays


class Day:
    def __init__(self, table: Table) -> None:
        self.table, (self.top, has_more) = table, table.page(size=LEAGUE_ROWS)
        everyone = set(table.results().values_list("player", flat=True)) if has_more else set()
        self.below = everyone - {standing.result.player_id for standing in self.top}
        self.replays = Replays.of(table, self.top)
        self.rows: dict[str, Content] = {}

    def rows_of(self, player_ids: Collection[str]) -> dict[str, Content]:
        """For those of them who are below the top. A row is read when it is first asked for."""
        wanted = self.below.intersection(player_ids)
        if missing := [player_id for player_id in wanted if player_id not in self.rows]:
            results = self.table.results().filter(player__in=missing)
            for result in results.select_related("attempt", "deal", "player"):
                standing = Standing(self.ladder.rank(result.score, result.milliseconds), result)
                context = {"standing": standing, "rules": result.deal.rules, "apart": True}
                self.rows[result.player_id] = Content.rendered("leaderboard/daily_row.html", context)
        return {player_id: self.rows[player_id] for player_id in wanted if player_id in self.rows}

    @cached_property
    def ladder(self) -> Ladder:
        return Ladder(self.table)


class Week:
    def __init__(self, table: PeriodTable) -> None:
        places = table.places(None, size=MOST_MEMBERS).page
        self.top, self.below = (
            places[:LEAGUE_ROWS],
            {place.player.id: place for place in places[LEAGUE_ROWS:]},
        )
        self.rows: dict[str, Content] = {}

    def row_of(self, player_id: str) -> Content:
        """For a member below the top, who sees their own row under it."""
        if player_id not in self.rows:
            context = {"place": self.below[player_id], "apart": True}
            self.rows[player_id] = Content.rendered("leaderboard/points_row.html", context)
        return self.rows[player_id]


@dataclass(frozen=True)
class LeaguePage(Page):
    id: str
    origin: str

    def build_absolute_uri(self, path: str) -> str:
        """All that the invite needs of a request."""
        return self.origin + path

    def topics(self, look: Look) -> Iterable[str]:
        tables = (changes.league_results(self.id, game) for game in (*dailies.games(), featured.FEATURED))
        return *seasons.changed_by(self.id), *tables

    def shut_out(self, player_ids: Collection[str]) -> set[str]:
        return outsiders(self.id, player_ids)

    def _roster(self, look: Look) -> tuple[League, list[Player]] | None:
        def read() -> tuple[League, list[Player]] | None:
            league = League.objects.filter(id=self.id).first()
            return (league, news.members(league)) if league else None

        return look.keep("roster", read, changes.league(self.id))

    def _dailies(self, look: Look, league: League) -> dict[str, Deal]:
        """Those of today's that count, each by the name that it counts under."""
        ready = ready_today(look)
        return {game: daily for game in league.games if (daily := featured.named(game, ready))}

    def _changed_by(self, game: str) -> tuple[str, ...]:
        return changes.DAILIES, changes.league(self.id), changes.league_results(self.id, game)

    def _day(self, look: Look, league: League, daily: Deal) -> Day:
        table = Table(daily, league=league)
        return look.keep(("day", daily.game), partial(Day, table), *self._changed_by(daily.game))

    def _week(self, look: Look, league: League, game: str) -> Week:
        table = PeriodTable(game, Period.around("week", look.today), league=league)
        return look.keep(("week", game), partial(Week, table), *self._changed_by(game))

    def shared(self, look: Look) -> Iterable[tuple[str, Content]]:
        if (roster := self._roster(look)) is None or (now := seasons.today_in(look, self.id)) is None:
            return
        (league, members), topic = roster, changes.league(self.id)
        counted = self._dailies(look, league)

        def about() -> dict[str, object]:
            path = reverse("invite", args=[league.invite])
            return {"league": league, "members": members, "path": path, "request": self}

        def tables(game: str, daily: Deal) -> dict[str, object]:
            # A running season takes the place of the weeks' tables.
            week = None if now.is_running else Places(self._week(look, league, game).top, None, False)
            today = self._day(look, league, daily).top
            return {"league": league, "game": game, "daily": daily, "today": today, "week": week}

        yield look.part("name", "leaderboard/league/name.html", about, topic)
        yield from seasons.on_its_page(look, now)
        yield look.part("members", "leaderboard/league/members.html", about, topic)
        yield look.part("leaving", "leaderboard/league/leaving.html", about, topic)
        invite = "invite" if len(members) > 1 else "first-invite"
        yield look.part(
            invite, "leaderboard/league/invite.html", about, topic, variant=addresses.for_others(self)
        )
        yield look.part(
            "playing",
            "leaderboard/league/playing.html",
            lambda: {"playing": news.playing(league)},
            topic,
            moves=[topics.play_of(member.id) for member in members],
        )
        games = tuple(counted)
        yield look.part("games", "leaderboard/league/games.html", lambda: {"games": games}, variant=games)
        for game, daily in counted.items():
            template, context = "leaderboard/league/tables.html", partial(tables, game, daily)
            yield look.part(f"tables-{game}", template, context, *self._changed_by(game))
        yield look.part(
            "winners",
            "leaderboard/league/winners.html",
            lambda: {"winners": news.past_winners(league)},
            topic,
        )

    def personal(self, look: Look, player_ids: Collection[str]) -> dict[str, Parts]:
        if (roster := self._roster(look)) is None or (now := seasons.today_in(look, self.id)) is None:
            return {}
        (league, members), found = roster, defaultdict[str, Parts](dict)
        for player_id, row in seasons.own_rows(look, now, player_ids):
            found[player_id]["own-season"] = row
        for game, daily in self._dailies(look, league).items():
            day = self._day(look, league, daily)
            for player_id, row in day.rows_of(player_ids).items():
                found[player_id][f"own-day-{game}"] = row
            for player_id in day.replays.viewers.intersection(player_ids):
                found[player_id][f"replays-{game}"] = day.replays.links_for(player_id)
            if not now.is_running:
                week = self._week(look, league, game)
                for player_id in week.below.keys() & player_ids:
                    found[player_id][f"own-week-{game}"] = week.row_of(player_id)
        if league.owner_id in player_ids:
            context = {
                "league": league,
                "members": members,
                "is_owner": True,
                "games": games_on_offer(league),
                **planning.presets(look.today),
            }
            topic = changes.league(self.id)
            found[league.owner_id].update(
                look.part(name, f"leaderboard/league/{name}.html", lambda: context, topic, variant="owner")
                for name in ("members", "owner", "new_season", *(() if now.season else ("no_season",)))
            )
        return found
