"""What a league's page tells beside its tables."""

from datetime import timedelta
from itertools import groupby
from typing import Any

from django.db import transaction

from games.deals import dailies
from games.models import Attempt, in_game_order
from games.play import in_progress
from leaderboard.models import League, WeekWin
from leaderboard.seasons.points import Period, add_up, daily_points
from players.models import Player

WEEKS_SHOWN = timedelta(weeks=26)


def members(league: League) -> list[Player]:
    return list(Player.objects.filter(memberships__league=league, is_active=True).order_by("memberships__id"))


def playing(league: League) -> list[Attempt]:
    return in_progress.one_for_each_player(
        in_progress.in_play().filter(player__in=league.memberships.values("player"))
    )


def past_winners(league: League) -> list[dict[str, Any]]:
    """The latest come first."""
    wins = league.wins.filter(week__gte=dailies.today() - WEEKS_SHOWN).select_related("player")
    weeks = groupby(
        wins.order_by("-week", in_game_order(), "player"), lambda win: (win.week, win.game, win.points)
    )
    return [
        {"week": week, "game": game, "points": points, "players": [win.player.public() for win in tied]}
        for (week, game, points), tied in weeks
    ]


def crown(game: str, week: Period) -> None:
    """Names every league's winners of a finished week, among those who had joined by its end."""
    wins = []
    for league in League.objects.iterator():
        if game not in league.games:
            continue
        among = league.memberships.filter(joined_on__lte=week.last)
        sums = add_up("week", daily_points(game, week.first, week.last, among=among))
        most = max((each.points for each in sums.values()), default=0)
        winners = (player_id for player_id, each in sums.items() if each.points == most)
        wins += [
            WeekWin(league=league, game=game, week=week.first, player_id=id_, points=most) for id_ in winners
        ]
    with transaction.atomic():
        WeekWin.objects.filter(game=game, week=week.first).delete()
        WeekWin.objects.bulk_create(wins)
