"""What a league's page tells beside its tables."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from games import dailies, lists
from games.models import Attempt
from games.rules.registry import GAMES
from leaderboard.models import League
from leaderboard.points import Period, add_up, daily_points
from players.models import Player

WEEKS_REMEMBERED = 26


def members(league: League) -> list[Player]:
    return list(Player.objects.filter(memberships__league=league).order_by("memberships__id"))


def playing(league: League) -> list[Attempt]:
    return lists.one_for_each_player(lists.in_play().filter(player__in=league.memberships.values("player")))


def past_winners(league: League) -> list[dict[str, Any]]:
    """Of each finished week since the league was made, among its members today. The latest come first."""
    this_week = Period.around("week", dailies.today()).first
    first = max(Period.around("week", league.created_on).first, this_week - timedelta(weeks=WEEKS_REMEMBERED))
    players, winners = {player.id: player for player in members(league)}, []
    for game in GAMES:
        weeks = defaultdict(list)
        for day, points in daily_points(game, first, this_week - timedelta(days=1), league=league):
            weeks[Period.around("week", day).first].append((day, points))
        for monday, days in weeks.items():
            sums = add_up("week", days)
            most = max(each.points for each in sums.values())
            best = [
                players[id_].public() for id_, each in sums.items() if each.points == most and id_ in players
            ]
            winners.append({"week": monday, "game": game, "players": best, "points": most})
    return sorted(winners, key=lambda winner: winner["week"], reverse=True)
