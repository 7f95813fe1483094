"""A season's table: counted by whoever asks while it runs, and as it was stored once it is over."""

from datetime import date, timedelta
from functools import lru_cache

from games.deals import dailies
from leaderboard.models import League, Season, SeasonPlace
from leaderboard.periods.tables import Place
from leaderboard.seasons import counting
from players.models import Player

DAY = timedelta(days=1)
SEASONS_KEPT, PAST_SEASONS_SHOWN = 64, 60


def table(season: Season) -> list[Place]:
    if season.status == Season.Status.FINISHED:
        stored = season.places.select_related("player").order_by("rank", "player")
        return [Place(each.rank, each.player, each.points, each.days) for each in stored]
    # Yesterday's games may still be running, or waiting for their verdicts.
    open_from = dailies.today() - DAY
    revision = League.objects.filter(id=season.league_id).values_list("revision", flat=True).first()
    latest = counting.days_of(counting.dailies_of(season, first=open_from), season.contenders())
    lines = counting.order([*_days_before(open_from, season, revision), *latest], season.best_days)
    players = Player.objects.in_bulk([line.player_id for line in lines])
    return [
        Place(line.rank, players[line.player_id], line.points, line.days)
        for line in lines
        if line.player_id in players
    ]


@lru_cache(SEASONS_KEPT)
def _days_before(day: date, season: Season, revision: int | None) -> list[counting.Day]:
    """Whatever changes a settled day moves the league's `revision`."""
    return counting.days_of(counting.dailies_of(season, last=day - DAY), season.contenders())


def unfinished(league: League) -> list[Season]:
    """Those that have begun come first, and then the one that ends soonest."""
    seasons = league.seasons.filter(players=None).order_by("closes_at", "first_day", "id")
    return sorted(seasons, key=lambda season: max(season.first_day, dailies.today()))


def finished(league: League) -> list[tuple[Season, list[Player]]]:
    """The latest that anyone played in, each with its winners. Nobody inherits from a deleted one."""
    seasons = list(league.seasons.filter(players__gt=0).order_by("-closes_at", "id")[:PAST_SEASONS_SHOWN])
    firsts = list(
        SeasonPlace.objects.filter(season__in=seasons, rank=1).select_related("player").order_by("player")
    )
    return [(season, [each.player for each in firsts if each.season_id == season.id]) for season in seasons]
