"""What a deal is for, and all that follows from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db import models

from games.deals import ranking
from games.rules.base import Rules
from games.rules.errors import gettext_noop
from games.rules.notation import TIMEOUT
from games.rules.view import Figures


class Kind(models.TextChoices):
    DAILY = "daily"
    RACE = "race"
    SPARE = "spare"  # Winnable, and waiting to become a race or a practice game.
    PRACTICE = "practice"


@dataclass(frozen=True, kw_only=True)
class Terms:
    """The defaults are the careful ones: a new kind is secret, stays open for its time, and is kept."""

    # Its seed is secret, and its games are spoilers, until `closes_at` has been set and has passed.
    sealed: bool = True
    # It also closes once every ranked attempt has ended.
    closes_early: bool = False
    # Those who are not in it may see its cards.
    open_to_outsiders: bool = False
    # It is deleted once nothing refers to it.
    disposable: bool = False
    # The words that a player may not add to a log, each with the reason.
    forbidden: Mapping[str, str] = field(
        default_factory=lambda: {TIMEOUT: gettext_noop("Only the server can call time.")}
    )
    # Ranked attempts are ordered by this, lowest first, and then by time.
    score: Callable[[Rules, Figures], int] = ranking.by_every_figure

    def is_sealed(self, closes_at: datetime | None, now: datetime) -> bool:
        """Closing is a matter of the clock, and never waits for a job."""
        return self.sealed and (closes_at is None or now < closes_at)


TERMS: dict[str, Terms] = {
    Kind.DAILY: Terms(),
    Kind.RACE: Terms(closes_early=True, open_to_outsiders=True, disposable=True, score=ranking.by_progress),
    Kind.SPARE: Terms(),
    Kind.PRACTICE: Terms(sealed=False, disposable=True),
}


def kinds_where(holds: Callable[[Terms], bool]) -> list[str]:
    return [kind for kind, terms in TERMS.items() if holds(terms)]
