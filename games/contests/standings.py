"""A heat's field in its order, as anyone may see it: progress, and never cards."""

from functools import partial
from typing import Any, NamedTuple

from django.db.models import Case, Exists, OuterRef, QuerySet, When

from games.deals.ranking import with_ranks
from games.models import FIGURE_COLUMNS, Attempt, Deal, Entry
from games.rules.notation import ASIDES, HINT
from games.rules.view import Figures
from players.prepared import prepared

# A deal keeps the version that it started under. Version 1 asks neither who played nor who took a hint.
ORDER_VERSION = 2


class Effort(NamedTuple):
    """What a heat's order asks of a game."""

    figures: Figures
    milliseconds: int
    has_played: bool
    took_hint: bool
    is_void: bool = False  # It failed its verification.

    @property
    def is_over(self) -> bool:
        return self.figures.status in ("won", "lost")

    def order_at(self, deal: Deal) -> tuple[int, ...]:
        """Lowest best."""
        score = deal.terms.score(deal.rules, self.figures)
        if deal.order_version == 1:
            return self.is_void, score, self.milliseconds
        return self.is_void, not self.has_played, score, self.took_hint, self.milliseconds

    def shown(self) -> dict[str, object]:
        return {"played": self.has_played, "milliseconds": self.milliseconds, **self.figures._asdict()}


class Racer(NamedTuple):
    attempt_id: str
    player_id: str
    name: str
    is_bot: bool
    effort: Effort

    @property
    def player(self) -> dict[str, object]:
        return {"id": self.player_id, "name": self.name, "bot": self.is_bot}


def _field(deal_id: int, *, may_hint: bool) -> QuerySet[Attempt, tuple[Any, ...]]:
    """Only a game that is not clean can hold a hint, so few logs are searched for one."""
    log = Entry.objects.filter(attempt=OuterRef("id"))
    hinted = Case(*[When(is_clean=False, then=Exists(log.filter(text=HINT)))] * may_hint, default=False)
    attempts = Attempt.objects.filter(deal=deal_id, ranked=True, player__is_active=True).order_by("id")
    return attempts.values_list(
        *("id", "player_id", "player__name", "player__is_bot", "milliseconds", "verified"),
        *(Exists(log.exclude(text__in=ASIDES)), hinted, *FIGURE_COLUMNS),
    )


_FIELDS = {may_hint: prepared(partial(_field, may_hint=may_hint)) for may_hint in (False, True)}


def field_at(deal: Deal) -> list[Racer]:
    """Best first."""
    rows = _FIELDS[HINT not in deal.terms.forbidden](deal.id)
    racers = [
        Racer(id_, player_id, name, is_bot, Effort(Figures(*figures), time, played, hint, verified is False))
        for id_, player_id, name, is_bot, time, verified, played, hint, *figures in rows
    ]
    return sorted(racers, key=lambda racer: racer.effort.order_at(deal))


def ranked(deal: Deal, racers: list[Racer]) -> list[tuple[int | None, Racer]]:
    """A game that failed its verification comes last, with no rank."""
    ranks = with_ranks(racers, lambda racer: racer.effort.order_at(deal))
    return [(None if racer.effort.is_void else rank, racer) for rank, racer in ranks]


def row(rank: int | None, racer: Racer) -> dict[str, Any]:
    return {"rank": rank, "player": racer.player, "attempt": racer.attempt_id, **racer.effort.shown()}
