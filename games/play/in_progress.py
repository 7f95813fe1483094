"""Which games are being played now."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.deals.kinds import Kind
from games.models import Attempt

IDLE_AFTER = timedelta(minutes=3)


def in_play() -> QuerySet[Attempt]:
    """The most recently moved first."""
    # No open game has a verdict, and saying so lets an index find a player's without reading their history.
    attempts = Attempt.objects.filter(ended=False, verified=None, changed_at__gt=timezone.now() - IDLE_AFTER)
    return attempts.filter(player__is_active=True).select_related("deal", "player").order_by("-changed_at")


def on_show() -> QuerySet[Attempt]:
    """Those that may be listed: a player who has turned watching off is not.

    Nor is a practice game that its player has left for a new game, until it moves again.
    """
    newer = Attempt.objects.filter(player=OuterRef("player"), started_at__gt=OuterRef("changed_at"))
    return in_play().filter(Q(ranked=True) | ~Exists(newer), player__watchable=True)


def outside_rounds() -> QuerySet[Attempt]:
    """For a list of single games, which one round of a tournament would fill."""
    return on_show().exclude(ranked=True, deal__kind=Kind.ROUND)


def one_for_each_player(attempts: Iterable[Attempt]) -> list[Attempt]:
    """The first of each player's, people before bots, and ranked games before practice."""
    first: dict[str, Attempt] = {}
    for attempt in attempts:
        first.setdefault(attempt.player_id, attempt)
    return sorted(first.values(), key=lambda attempt: (attempt.player.is_bot, not attempt.ranked))
