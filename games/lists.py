"""Which games are being played now."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Attempt

IDLE_AFTER = timedelta(minutes=3)


def in_play() -> QuerySet[Attempt]:
    """The most recently moved first."""
    attempts = Attempt.objects.filter(ended=False, changed_at__gt=timezone.now() - IDLE_AFTER)
    return attempts.filter(player__is_active=True).select_related("deal", "player").order_by("-changed_at")
