"""Finds winnable deals: dailies, spares, and those that players ask for."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from games.deals import dailies, pool
from games.deals.kinds import Kind
from games.models import Deal, DealRequest
from games.rules.base import Rules
from games.rules.registry import GAMES, rules_for
from games.rules.shuffle import random_seed
from games.solver.picking import pick
from games.solver.search import warm_up
from games.worker.runner import job

# Beam widths for shortening a line. Someone is waiting for all but tomorrow's daily.
QUICKLY, THOROUGHLY = 400, 3000
SPARES_A_GAME, URGENT_BELOW = 20, 4
REQUEST_LIFE = timedelta(minutes=10)


def winnable(rules: Rules, seeds: Iterable[str], width: int, kind: Kind, **fields: object) -> Deal | None:
    warm_up(rules)
    found = pick(rules, seeds, width)
    if found is None:
        return None
    seed, line, par = found
    return Deal.of(rules, seed, kind, line=" ".join(line), par=par, **fields)


@job(every=3)
def make_dailies() -> bool:
    today = dailies.today()
    for day, width in ((today, QUICKLY), (today + timedelta(days=1), THOROUGHLY)):
        for game in GAMES:
            if not Deal.objects.filter(date=day, game=game).exists():
                closes_at = dailies.closing_of(day)
                if daily := winnable(
                    rules_for(game), [random_seed()], width, Kind.DAILY, date=day, closes_at=closes_at
                ):
                    Deal.objects.bulk_create([daily], ignore_conflicts=True)  # The first worker's counts.
                return True
    return False


@job(every=1, yielding=True)
def keep_spares() -> bool:
    counts = {rules: pool.spares(rules).count() for rules in map(rules_for, GAMES)}
    scarcest = min(counts, key=counts.__getitem__)
    if counts[scarcest] >= SPARES_A_GAME:
        return False
    if deal := winnable(scarcest, [random_seed()], QUICKLY, kind=Kind.SPARE):
        deal.save()
    return counts[scarcest] < URGENT_BELOW


@job(every=0.2, yielding=True, when=DealRequest.objects.all())
def answer_deal_requests() -> bool:
    """One seed at a time, in turns, so that hard options hold up nobody else."""
    request = DealRequest.objects.order_by("tried_at").first()
    if request is None:
        return False
    same, rules = (
        DealRequest.objects.filter(pk=request.pk, made_at=request.made_at),
        rules_for(request.game, request.options),
    )
    same.update(tried_at=timezone.now())
    if deal := winnable(rules, [random_seed()], QUICKLY, kind=Kind.SPARE):
        deal.save()
    if deal or request.made_at < timezone.now() - REQUEST_LIFE:
        same.delete()
    return True
