"""Analyses and reviews wait their turn as rows. `waiting` is a query for those that have no answer yet."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Attempt
from games.play.snapshots import Row
from games.rules.base import Rules

MOST_WAITING_A_PLAYER = 3


def join(waiting: QuerySet[Any], row: Row, **fields: object) -> None:
    """Past a player's share of the queue it does nothing, and a later call makes the request."""
    if waiting.filter(attempt__player_id=row.player_id).count() < MOST_WAITING_A_PLAYER:
        request = waiting.model(attempt_id=row.id, due_at=timezone.now(), **fields)
        waiting.bulk_create([request], ignore_conflicts=True)


def claim(waiting: QuerySet[Any], lease: timedelta, warm_up: Callable[[Rules], None]) -> Attempt | None:
    """The game that has waited longest. A claim runs out, so what a dead worker held is taken up again."""
    due = waiting.filter(due_at__lte=timezone.now())
    request = due.select_related("attempt__deal").order_by("due_at").first()
    if request is None:
        return None
    attempt: Attempt = request.attempt
    warm_up(attempt.deal.rules)  # Compiling could outlast the lease.
    return attempt if due.filter(pk=request.pk).update(due_at=timezone.now() + lease) else None
