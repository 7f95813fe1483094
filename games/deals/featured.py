"""One game is featured each day, so that a small field gathers. The site's games take turns.

The turn is stored on the daily, so a past day keeps its own whatever games the site has later.
"""

from collections.abc import Iterable
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Q

from games.deals import dailies
from games.models import Deal
from games.rules.registry import GAMES

# In a league and its tables, this stands in for a game's name.
FEATURED = "featured"


def names_of(daily: Deal) -> set[str]:
    """The tables that it counts in."""
    return {daily.game, FEATURED} if daily.featured else {daily.game}


def named(name: str, among: Iterable[Deal]) -> Deal | None:
    return next((daily for daily in among if name in names_of(daily)), None)


def counting_in(name: str) -> Q:
    """For `Deal.objects.filter`."""
    return Q(featured=True) if name == FEATURED else Q(game=name)


def in_turn(day: date) -> str:
    """Counted from the latest day that had one. A site begins with its first game, which is ready first."""
    games, order = dailies.games(), list(GAMES)
    latest = Deal.objects.filter(featured=True, date__lt=day).order_by("-date").first()
    if latest is None or latest.date is None:
        return games[(day - dailies.today()).days % len(games)]
    passed = sum(order.index(game) <= order.index(latest.game) for game in games)
    return games[(passed + (day - latest.date).days - 1) % len(games)]


def mark() -> None:
    """Today's stands unless its game is turned off. Tomorrow's is marked ahead, to be there at midnight."""
    today = dailies.today()
    for day in (today, today + timedelta(days=1)):
        of_day = list(Deal.objects.filter(date=day))
        current = named(FEATURED, of_day)
        if current and day == today and current.game in dailies.games():
            continue
        if (wanted := named(in_turn(day), of_day)) != current:
            with transaction.atomic():
                for daily in filter(None, (current, wanted)):
                    daily.featured = daily is wanted
                    daily.save(update_fields=["featured"])
