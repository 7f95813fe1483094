"""Matches that have been decided: a player's own, and those against their recordings."""

from typing import Any

from django.db.models import F, QuerySet

from games.contests.matches import showing
from games.models import Match, Side
from players.prepared import prepared

SHOWN = 8


def challenges() -> QuerySet[Side]:
    """The sides of those who chose to race another's game, newest first."""
    sides = Side.objects.filter(match__is_challenge=True, player__is_active=True).exclude(result="")
    return sides.exclude(player=F("match__recording__player")).order_by("-match__finished_at")


def challengers_of(attempt_id: str) -> list[Side]:
    return list(challenges().filter(match__recording=attempt_id).select_related("player")[:SHOWN])


@prepared
def _decided(player_id: str) -> QuerySet[Side]:
    sides = Side.objects.filter(player_id=player_id).exclude(result="")
    return sides.select_related("match__recording__player").order_by("-match__finished_at")[:SHOWN]


def recent(player_id: str) -> list[tuple[Side, dict[str, Any] | None]]:
    """Each with its opponent, unless that was a person who has gone."""
    sides = _decided(player_id)
    others = Side.objects.filter(match__in=[side.match_id for side in sides], player__is_active=True)
    people = {
        other.match_id: showing.person(other.player)
        for other in others.exclude(player=player_id).select_related("player")
    }

    def opponent(match: Match) -> dict[str, Any] | None:
        return people.get(match.id) if match.opponent == Match.Opponent.PERSON else showing.stand_in(match)

    return [(side, opponent(side.match)) for side in sides]
