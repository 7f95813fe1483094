"""Winnable deals for races and practice. The worker keeps default ones, and finds others on a wish."""

import time

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Deal, Wish
from games.rules.base import Rules
from games.rules.registry import rules_for
from players.problems import Problem


def spares(rules: Rules) -> QuerySet[Deal]:
    return Deal.objects.filter(spare=True, game=rules.name, options=rules.options)


def take(rules: Rules) -> Deal | None:
    for deal in spares(rules).order_by("id")[:20]:
        if spares(rules).filter(id=deal.id).update(spare=False):
            deal.spare = False
            return deal
    return None


def order(rules: Rules, player_id: str) -> None:
    """Sees to it that a spare deal is there or on its way."""
    if rules is not rules_for(rules.name) and not spares(rules).exists():
        now = timezone.now()
        wish = {"game": rules.name, "options": rules.options, "made_at": now, "tried_at": now}
        Wish.objects.update_or_create(player_id=player_id, defaults=wish)


def wait_for(rules: Rules, player_id: str) -> Deal:
    deadline = time.monotonic() + settings.DEAL_PATIENCE
    order(rules, player_id)
    while (deal := take(rules)) is None:
        if time.monotonic() >= deadline:
            raise Problem(
                409, "deal_not_ready", _("We are still looking for a winnable deal. Try again in a moment.")
            )
        time.sleep(0.1)
    return deal
