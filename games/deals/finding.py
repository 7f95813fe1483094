"""From a search to a stored deal. Only the worker imports it."""

from functools import cache

from django.db import transaction

from games.deals.kinds import Kind
from games.models import Deal, RobotGame
from games.robots.grading import Found, Sieve
from games.robots.levels import Grade
from games.rules.base import Rules
from games.rules.registry import rules_for


@cache
def _shared_sieve(game: str) -> Sieve:
    return Sieve(rules_for(game))


def search(rules: Rules, grade: Grade | None, effort: int, *, for_a_daily: bool = False) -> Found | None:
    """One turn. With default options, all jobs share what it leaves over."""
    sieve = _shared_sieve(rules.name) if rules.has_default_options else Sieve(rules)
    return sieve.find(grade, effort, for_a_daily=for_a_daily)


@transaction.atomic
def store(rules: Rules, found: Found, kind: Kind, **fields: object) -> None:
    seed, line, par = found.pick
    deal = Deal.of(rules, seed, kind, line=" ".join(line), par=par, grade=found.grade, **fields)
    deal.save()
    RobotGame.objects.bulk_create(
        RobotGame(deal=deal, level=level, log=" ".join(log)) for level, log in found.logs.items()
    )
