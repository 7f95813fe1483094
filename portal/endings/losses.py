"""How usual a loss is, by the site's own results. Where those are too few, nothing is said."""

from typing import Any

from django.core.cache import cache
from django.db.models import F, Subquery
from django.utils.translation import gettext as _

from games.models import Attempt, Deal
from games.rules.base import Rules
from portal import counting

FEWEST_IN_A_DAILY = 5
FEWEST_GAMES, MOST_GAMES = 20, 200
DEALS_LOOKED_BACK = 20_000  # Or rare options would have every deal read.
SECONDS_KEPT = 300


def how_usual(rules: Rules, standing: dict[str, Any] | None) -> str | None:
    if standing and (count := standing["count"]) >= FEWEST_IN_A_DAILY:
        if not (won := standing["distribution"][-1]):
            return _("None of the %(count)s who played this daily solved it.") % {"count": count}
        figures = {"lost": count - won, "count": count}
        return _("%(lost)s of the %(count)s who played this daily did not solve it.") % figures
    lost, count = _lately(counting.variant_of(rules))
    if count < FEWEST_GAMES or not lost:
        return None
    figures = {"lost": lost, "count": count}
    return _("Of %(count)s recent games here with these rules, %(lost)s went unsolved.") % figures


def _lately(rules: Rules) -> tuple[int, int]:
    """How many of people's games were lost, and of how many. One daily's crowd would drown the rest."""
    key = "-".join(map(str, ["losses", rules.name, *rules.options.values()]))
    figures: tuple[int, int] | None = cache.get(key)
    if figures is None:
        alike = Attempt.objects.filter(deal__date=None, deal__game=rules.name, deal__options=rules.options)
        oldest = Deal.objects.order_by("-id").values(oldest=F("id") - DEALS_LOOKED_BACK)[:1]
        alike = alike.filter(deal__id__gt=Subquery(oldest))
        games = alike.filter(counting.is_a_game(), counting.is_from_an_unknown_deal(), player__is_bot=False)
        statuses = list(games.order_by("-deal_id").values_list("status", flat=True)[:MOST_GAMES])
        figures = len(statuses) - statuses.count("won"), len(statuses)
        cache.set(key, figures, SECONDS_KEPT)
    return figures
