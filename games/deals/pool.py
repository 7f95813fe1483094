"""Winnable deals for races and practice. The worker keeps default ones, and finds others on request."""

import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals.kinds import Kind
from games.models import Deal, DealRequest
from games.rules.base import Rules
from games.worker.waiting import nap
from players.problems import Problem

# A request that waits keeps its thread, and a process has few of those for writes.
LONGEST_WAIT = 1.5
waiters = threading.BoundedSemaphore(2)


def spares(rules: Rules) -> QuerySet[Deal]:
    return Deal.objects.filter(kind=Kind.SPARE, game=rules.name, options=rules.options)


def take(rules: Rules, kind: Kind) -> Deal | None:
    """A spare, which is of this kind from now on."""
    for deal in spares(rules).order_by("id")[:20]:
        if spares(rules).filter(id=deal.id).update(kind=kind):
            deal.kind = kind
            return deal
    return None


def require_secret(rules: Rules) -> None:
    """Raises unless the cards are still to be chosen."""
    if not rules.needs_seed:
        detail = _("A numbered deal is known to everyone, so it can only be practised as it is.")
        raise Problem(422, "public_deal", detail)


def order(rules: Rules, player_id: str) -> None:
    """Sees to it that a spare deal is there or on its way. Those with default options always are."""
    if not rules.has_default_options and not spares(rules).exists():
        wanted, now = {"game": rules.name, "options": rules.options}, timezone.now()
        if not DealRequest.objects.filter(player_id=player_id, **wanted).exists():
            DealRequest.objects.update_or_create(
                player_id=player_id, defaults=wanted | {"made_at": now, "tried_at": now}
            )


def wait(rules: Rules, is_served: Callable[[], bool] = lambda: False) -> None:
    """Gives the worker a moment to come up with a deal, unless others are waiting already."""
    if not waiters.acquire(blocking=False):
        return
    try:
        deadline = time.monotonic() + min(settings.DEAL_PATIENCE, LONGEST_WAIT)
        while not (spares(rules).exists() or is_served()) and time.monotonic() < deadline:
            nap(0.05)
    finally:
        waiters.release()


def not_ready() -> Problem:
    return Problem(
        409, "deal_not_ready", _("We are still looking for a winnable deal. Try again in a moment.")
    )
