"""Which members share their finished games on a sealed daily. `games.access.visibility` decides the rest."""

from datetime import date

from django.db.models import QuerySet

from leaderboard.models import Membership


def sharing_on(day: date) -> QuerySet[Membership]:
    """Someone who joins during the day could be a member's second window."""
    return Membership.objects.filter(league__replays=True, joined_on__lt=day)


def are_mates(viewer_id: str, player_id: str, day: date, **_signal: object) -> bool:
    leagues = sharing_on(day).filter(player=viewer_id).values("league")
    return sharing_on(day).filter(player=player_id, league__in=leagues).exists()
