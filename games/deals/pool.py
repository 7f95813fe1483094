"""Winnable deals for races and practice. The worker keeps default ones, and finds others on request."""

import threading
import time
from collections import Counter
from collections.abc import Callable

from django.conf import settings
from django.db.models import Case, Count, QuerySet, When
from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals.kinds import Kind
from games.models import Deal, DealRequest
from games.robots.levels import Grade
from games.rules.base import Rules
from games.worker.waiting import nap
from players.problems import Problem

# A request that waits keeps its thread, and a process has few of those for writes.
LONGEST_WAIT = 1.5
waiters = threading.BoundedSemaphore(2)
# Fair deals go first, but hard ones are costly to find, and are left for those who ask for one.
FIRST_TO_GO = Case(When(grade=Grade.HARD, then=2), When(grade=None, then=1), default=0)


def spares(rules: Rules, grade: Grade | None = None) -> QuerySet[Deal]:
    """Of any grade or none, unless one is named."""
    every = Deal.objects.filter(kind=Kind.SPARE, game=rules.name, options=rules.options)
    return every.filter(grade=grade) if grade else every


def counts_by_grade(rules: Rules) -> Counter[str | None]:
    """How many spares there are of each grade."""
    return Counter(dict(spares(rules).values_list("grade").annotate(Count("id"))))


def take(rules: Rules, kind: Kind, grade: Grade | None = None) -> Deal | None:
    """A spare, which is of this kind from now on."""
    for deal in spares(rules, grade).order_by(FIRST_TO_GO, "id")[:20]:
        if spares(rules).filter(id=deal.id).update(kind=kind):
            deal.kind = kind
            return deal
    return None


def second_hand(rules: Rules, grade: Grade, player_id: str) -> Deal | None:
    """A deal that others have practised on, and this player has not. Its seed was never given out."""
    used = Deal.objects.filter(kind=Kind.PRACTICE, game=rules.name, grade=grade, seed_chosen=False)
    return used.exclude(attempts__player_id=player_id).order_by("-id").first()


def require_secret(rules: Rules) -> None:
    """Raises unless the cards are still to be chosen."""
    if not rules.needs_seed:
        detail = _("A numbered deal is known to everyone, so it can only be practised as it is.")
        raise Problem(422, "public_deal", detail)


def order(rules: Rules, player_id: str, grade: Grade | None = None) -> None:
    """Sees to it that a spare deal is there or on its way. With default options, some spare always is."""
    if (grade or not rules.has_default_options) and not spares(rules, grade).exists():
        wanted, now = {"game": rules.name, "options": rules.options, "grade": grade}, timezone.now()
        if not DealRequest.objects.filter(player_id=player_id, **wanted).exists():
            DealRequest.objects.update_or_create(
                player_id=player_id, defaults=wanted | {"made_at": now, "tried_at": now}
            )


def wait(rules: Rules, is_served: Callable[[], bool] = lambda: False, *, grade: Grade | None = None) -> None:
    """Gives the worker a moment to come up with a deal, unless others are waiting already."""
    if not waiters.acquire(blocking=False):
        return
    try:
        deadline = time.monotonic() + min(settings.DEAL_PATIENCE, LONGEST_WAIT)
        while not (spares(rules, grade).exists() or is_served()) and time.monotonic() < deadline:
            nap(0.05)
    finally:
        waiters.release()


def not_ready() -> Problem:
    return Problem(
        409, "deal_not_ready", _("We are still looking for a winnable deal. Try again in a moment.")
    )
