"""Which of today's dailies a player is offered next."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from games.deals import dailies
from games.models import Attempt, Deal
from players.prepared import prepared


class Offer(NamedTuple):
    game: str
    date: date
    is_started: bool
    is_known: bool
    is_featured: bool


@prepared
def _dailies(player_id: str, day: date) -> QuerySet[Deal, Any]:
    own = Attempt.objects.filter(player_id=player_id)
    of_day = Deal.objects.filter(date=day).annotate(
        has_ended=Subquery(own.filter(deal=OuterRef("id"), ranked=True).values("ended")),
        is_known=Exists(own.filter(deal__game=OuterRef("game"), moves__gt=0)),
    )
    return of_day.values_list("game", "has_ended", "is_known", "featured")


def offer(player_id: str) -> Offer | None:
    """One whose clock is running comes first, then a game that the player knows, then the featured one."""
    today, games = dailies.today(), dailies.games()
    left = [
        Offer(game, today, has_ended is not None, is_known, featured)
        for game, has_ended, is_known, featured in _dailies(player_id, today)
        if game in games and not has_ended
    ]
    return max(
        left,
        key=lambda each: (each.is_started, each.is_known, each.is_featured, -games.index(each.game)),
        default=None,
    )
