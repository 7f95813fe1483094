"""A league's seasons, on its own page and on its members' front pages."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import timedelta
from functools import partial

from games.deals import featured
from leaderboard.models import League, Membership
from leaderboard.periods.tables import Places
from leaderboard.seasons import standings
from leaderboard.seasons.today import Today
from players.prepared import prepared
from portal.fresh.page import STRANGER, Content, Look, Parts, piece
from portal.pages import changes
from portal.pages.common import LEAGUE_ROWS, ready_today

NEWS_LASTS = timedelta(days=7)
LEAGUES_ON_THE_FRONT, NAMES_ON_THE_FRONT = 3, 3

_memberships = prepared(
    lambda player_ids: (
        Membership.objects.filter(player__in=player_ids).order_by("-id").values_list("player", "league")
    )
)


def changed_by(league_id: str) -> tuple[str, ...]:
    return changes.DAILIES, changes.league(league_id), changes.any_league_results(league_id)


def today_in(look: Look, league_id: str) -> Today | None:
    """One reading serves every page, member and language. None if the league is gone."""

    def read() -> Today | None:
        if (league := League.objects.filter(id=league_id).first()) is None:
            return None
        counted = [each for each in ready_today(look) if not featured.names_of(each).isdisjoint(league.games)]
        return Today.read(league, look.today, counted)

    return look.keep(league_id, read, *changed_by(league_id), of="league today")


def on_its_page(look: Look, today: Today) -> Iterable[tuple[str, Content]]:
    league = today.league
    past = look.keep("past seasons", partial(standings.finished, league), changes.league(league.id))
    recent = [each for each in past if each[0].closes_at > look.now - NEWS_LASTS]
    places = list(today.places.values())
    context = {
        "today": today,
        "season": today.season,
        "places": Places(places[:LEAGUE_ROWS], None, len(places) > LEAGUE_ROWS),
        "recent": recent[:1],
    }
    yield look.part("season", "leaderboard/league/season.html", lambda: context, *changed_by(league.id))
    yield look.part(
        "past-seasons",
        "leaderboard/league/past_seasons.html",
        lambda: {"past": past},
        changes.league(league.id),
    )


def own_rows(look: Look, today: Today, player_ids: Collection[str]) -> Iterable[tuple[str, Content]]:
    """For the members below the top, who see their own row under it."""
    for player_id in set(list(today.places)[LEAGUE_ROWS:]).intersection(player_ids):
        context = {"place": today.places[player_id], "apart": True}
        render = partial(Content.rendered, "leaderboard/points_row.html", context)
        yield player_id, look.keep(("own season", player_id), render, *changed_by(today.league.id))


def on_the_front(look: Look, player_ids: Collection[str]) -> defaultdict[str, Parts]:
    """One league stands above the games, a running season's if any, and the next few below them."""
    players = [player_id for player_id in player_ids if player_id != STRANGER]
    memberships = _memberships(players) if players else []
    league_ids = {league_id for _, league_id in memberships}
    look.read_also({topic for league_id in league_ids for topic in changed_by(league_id)})
    todays = {league_id: today_in(look, league_id) for league_id in league_ids}
    own, found = defaultdict[str, list[Today]](list), defaultdict[str, Parts](dict)
    for player_id, league_id in memberships:
        if today := todays[league_id]:
            own[player_id].append(today)
    for player_id, leagues in own.items():
        leagues.sort(key=lambda today: not today.is_running)
        for number, today in enumerate(leagues[:LEAGUES_ON_THE_FRONT], 1):
            found[player_id][f"league-{number}"] = _strip(today, player_id)
    return found


def _strip(today: Today, player_id: str) -> Content:
    place = today.places.get(player_id)
    return piece(
        "portal/front/league.html",
        id=today.league.id,
        league=today.league.name,
        season=str(today.season) if today.is_running else "",
        rank=place and place.rank,
        total=len(today.places),
        played=tuple(player.name for player in today.played[:NAMES_ON_THE_FRONT]),
        count=len(today.played),
        members=len(today.played) + len(today.yet_to_play),
    )
