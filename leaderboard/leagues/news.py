"""What a league's page tells beside its tables."""

from datetime import timedelta
from itertools import groupby
from typing import Any

from games.deals import dailies
from games.models import Attempt, in_game_order
from games.play import in_progress
from leaderboard.models import League
from players.models import Player

WEEKS_SHOWN = timedelta(weeks=26)


def members(league: League) -> list[Player]:
    return list(Player.objects.filter(memberships__league=league, is_active=True).order_by("memberships__id"))


def playing(league: League) -> list[Attempt]:
    return in_progress.one_for_each_player(
        in_progress.on_show().filter(player__in=league.memberships.values("player"))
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
