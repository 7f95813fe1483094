"""The site's days, and the deals that belong to them."""

from datetime import UTC, date, datetime, time, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.log import log_response
from django.utils.translation import gettext as _

from games.deals.kinds import Kind
from games.models import Deal
from games.rules.registry import GAMES
from players.prepared import prepared
from players.problems import Problem

GRACE = timedelta(hours=1)


def games() -> list[str]:
    """The games that get dailies on this site. The others can be practised, and keep their old results."""
    return list(settings.DAILY_GAMES)


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def end_of(day: date) -> datetime:
    # In UTC, so that adding to it counts real hours when the clocks change.
    return datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone()).astimezone(UTC)


def closing_of(day: date) -> datetime:
    return end_of(day) + GRACE


def closed() -> QuerySet[Deal]:
    return Deal.objects.filter(kind=Kind.DAILY, closes_at__lte=timezone.now())


@prepared
def _dailies_on(day: date) -> QuerySet[Deal]:
    return Deal.objects.filter(date=day)


def on(day: date) -> list[Deal]:
    """A day's dailies in the registry's order. Tomorrow's exist, but are nobody's business yet."""
    found = {daily.game: daily for daily in _dailies_on(day)} if day <= today() else {}
    return [found[game] for game in GAMES if game in found]


def find(game: str, day: date) -> Deal | None:
    return next((daily for daily in on(day) if daily.game == game), None)


def of_today() -> list[Deal]:
    """Those that are ready. One that was picked before its game was turned off is not offered."""
    return [daily for daily in on(today()) if daily.game in games()]


def awaited(ready: list[Deal]) -> list[str]:
    """The games whose dailies are still being found."""
    return [game for game in games() if all(daily.game != game for daily in ready)]


def are_ready() -> bool:
    """Programs written for the first release expect its games' dailies. No later game holds a site back."""
    return not any(GAMES[game].is_original for game in awaited(of_today()))


def log_as_waiting(response: HttpResponse) -> None:
    """Django logs a 503 as an error unless it has been logged already, and waiting for a daily is none."""
    log_response("A daily is still being found.", response=response, level="info")


class NotReady(Problem):
    def __init__(self) -> None:
        detail = _("We are finding today's winnable deals. It takes a minute or two.")
        super().__init__(503, "deal_not_ready", detail)
        self.headers["Retry-After"] = "3"

    def response(self) -> JsonResponse:
        response = super().response()
        log_as_waiting(response)
        return response
