"""The site's days, and the deals that belong to them."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from games.models import Deal
from games.rules.base import Rules
from games.rules.game import deal
from games.rules.registry import GAMES, rules_for
from games.rules.shuffle import random_seed

GRACE = timedelta(hours=1)


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def end_of(day: date) -> datetime:
    # In UTC, so that adding to it counts real hours when the clocks change.
    return datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone()).astimezone(UTC)


def for_today() -> list[Deal]:
    return on(today())


def on(day: date) -> list[Deal]:
    """A day's dailies in the registry's order. A past day has none if the site was not running."""
    found = {daily.game: daily for daily in Deal.objects.filter(date=day)}
    if day == today() and (missing := [rules_for(game) for game in GAMES if game not in found]):
        drafts = [
            Deal.of(rules, pick_seed(rules), date=day, closes_at=end_of(day) + GRACE) for rules in missing
        ]
        Deal.objects.bulk_create(drafts, ignore_conflicts=True)  # Of racing processes, the first one counts.
        return on(day)
    return [found[game] for game in GAMES if game in found]


def find(game: str, day: date) -> Deal | None:
    return next((daily for daily in on(day) if daily.game == game), None) if day <= today() else None


def pick_seed(rules: Rules) -> str:
    while True:
        seed = random_seed()
        if rules.card_moves(deal(rules, seed).position):
            return seed
