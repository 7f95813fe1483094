"""Finds winnable deals: dailies, spares, and those that players ask for. Each step tries one seed."""

from collections import Counter
from datetime import date, timedelta

from django.utils import timezone

from games.deals import dailies, pool
from games.deals.kinds import Kind
from games.models import Deal, DealRequest
from games.rules.base import Rules
from games.rules.registry import GAMES, rules_for
from games.rules.shuffle import random_seed
from games.solver.picking import QUICK, THOROUGH, pick
from games.solver.search import warm_up
from games.worker.runner import job

SPARES_A_GAME, URGENT_BELOW = 20, 4
REQUEST_LIFE = timedelta(minutes=10)
# The seeds that a more urgent daily may try before the next in line gets its turns.
HEAD_START = 10

# Seeds tried in vain, which move a game back in line. So one that is hard to find starves no other.
# A daily's are counted by the day on which they were tried, so that it starts afresh when its own day comes.
daily_misses: Counter[tuple[date, date, str]] = Counter()
spare_misses: Counter[str] = Counter()


def try_a_seed(rules: Rules, effort: int, kind: Kind, **fields: object) -> Deal | None:
    warm_up(rules)
    found = pick(rules, [random_seed()], effort)
    if found is None:
        return None
    return Deal.of(rules, found.seed, kind, line=" ".join(found.line), par=found.par, **fields)


def missing_dailies() -> dict[tuple[date, str], int]:
    """Each with its place in line: today's that `/healthz` waits for, today's others, then tomorrow's."""
    today = dailies.today()
    days = (today, today + timedelta(days=1))
    made = set(Deal.objects.filter(date__in=days).values_list("date", "game"))

    def place(day: date, game: str) -> int:
        behind = 2 if day > today else 0 if GAMES[game].is_original else 1
        return behind * HEAD_START + daily_misses[dailies.today(), day, game]

    return {
        (day, game): place(day, game) for day in days for game in dailies.games() if (day, game) not in made
    }


@job(every=3)
def make_dailies() -> bool:
    missing = missing_dailies()
    if not missing:
        daily_misses.clear()
        return False
    day, game = min(missing, key=missing.__getitem__)
    daily_misses[dailies.today(), day, game] += (
        1  # Beforehand, so that a search which raises also loses its turn.
    )
    effort = QUICK if day == dailies.today() else THOROUGH  # Nobody is waiting for tomorrow's.
    if daily := try_a_seed(rules_for(game), effort, Kind.DAILY, date=day, closes_at=dailies.closing_of(day)):
        Deal.objects.bulk_create([daily], ignore_conflicts=True)  # The first worker's counts.
    return True


@job(every=1, yielding=True)
def keep_spares() -> bool:
    # Kernels are compiled one at a time, so on a first start a later game's would hold the site back.
    is_starting = any(place < HEAD_START for place in missing_dailies().values())
    counts = {
        game: count
        for game, rules in GAMES.items()
        if (rules.is_original or not is_starting)
        and (count := pool.spares(rules_for(game)).count()) < SPARES_A_GAME
    }
    if not counts:
        return False
    game = min(counts, key=lambda game: counts[game] + spare_misses[game])
    spare_misses[game] += 1
    if deal := try_a_seed(rules_for(game), QUICK, Kind.SPARE):
        deal.save()
        del spare_misses[game]
    return counts[game] < URGENT_BELOW


@job(every=0.2, yielding=True, when=DealRequest.objects.all())
def answer_deal_requests() -> bool:
    """In turns, so that hard options hold up nobody else."""
    request = DealRequest.objects.order_by("tried_at").first()
    if request is None:
        return False
    same = DealRequest.objects.filter(pk=request.pk, made_at=request.made_at)
    same.update(tried_at=timezone.now())
    if deal := try_a_seed(rules_for(request.game, request.options), QUICK, Kind.SPARE):
        deal.save()
    if deal or request.made_at < timezone.now() - REQUEST_LIFE:
        same.delete()
    return True
