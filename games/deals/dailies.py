"""The site's days, and the deals that belong to them."""

from datetime import UTC, date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals.kinds import Kind
from games.models import Deal
from games.rules.registry import GAMES
from players.problems import Problem

GRACE = timedelta(hours=1)


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def end_of(day: date) -> datetime:
    # In UTC, so that adding to it counts real hours when the clocks change.
    return datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone()).astimezone(UTC)


def closing_of(day: date) -> datetime:
    return end_of(day) + GRACE


def closed() -> QuerySet[Deal]:
    return Deal.objects.filter(kind=Kind.DAILY, closes_at__lte=timezone.now())


def on(day: date) -> list[Deal]:
    """A day's dailies in the registry's order. Tomorrow's exist, but are nobody's business yet."""
    found = {daily.game: daily for daily in Deal.objects.filter(date=day)} if day <= today() else {}
    return [found[game] for game in GAMES if game in found]


def find(game: str, day: date) -> Deal | None:
    return next((daily for daily in on(day) if daily.game == game), None)


def are_ready() -> bool:
    return len(on(today())) == len(GAMES)


def not_ready() -> Problem:
    problem = Problem(
        503, "deal_not_ready", _("We are finding today's winnable deals. It takes under a minute.")
    )
    problem.headers["Retry-After"] = "3"
    return problem
