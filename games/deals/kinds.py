"""What a deal is for, and all that follows from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache

from django.db import models

from games.deals import ranking
from games.rules.base import Rules
from games.rules.errors import gettext_noop
from games.rules.notation import HINT, TIMEOUT, UNDO
from games.rules.view import Figures


class Kind(models.TextChoices):
    DAILY = "daily"
    RACE = "race"
    MATCH = "match"
    ROUND = "round"
    SPARE = "spare"  # Winnable, and waiting to be raced or practised.
    PRACTICE = "practice"


class Boards(models.TextChoices):
    """Who may see another's cards while the deal is sealed."""

    NOBODY = "nobody"
    FINISHED = "finished"  # Those whose own game on it is over.
    OUTSIDERS = "outsiders"  # Those, and whoever is not in it.
    ALL = "all"


FORBIDDEN_BECAUSE = {
    TIMEOUT: gettext_noop("Only the server can call time."),
    HINT: gettext_noop("This game is played without hints."),
    UNDO: gettext_noop("This game is played without undo."),
}


@dataclass(frozen=True, kw_only=True)
class Terms:
    """The defaults are the careful ones: a new kind is secret, stays open for its time, and is kept."""

    # Its seed is secret, and its games are spoilers, until `closes_at` has been set and has passed.
    sealed: bool = True
    # It also closes once every ranked attempt has ended.
    closes_early: bool = False
    boards: str = Boards.FINISHED
    # It is deleted once nothing refers to it.
    disposable: bool = False
    # The aids that a ranked attempt must do without.
    forbidden: tuple[str, ...] = ()
    # Ranked attempts are ordered by this, lowest first, and then by time.
    score: Callable[[Rules, Figures], int] = ranking.by_every_figure

    @property
    def open_to_outsiders(self) -> bool:
        return self.boards == Boards.OUTSIDERS

    def is_sealed(self, closes_at: datetime | None, now: datetime) -> bool:
        """Closing is a matter of the clock, and never waits for a job."""
        return self.sealed and (closes_at is None or now < closes_at)


_HEAT = Terms(closes_early=True, disposable=True, score=ranking.by_progress)

TERMS: dict[str, Terms] = {
    Kind.DAILY: Terms(),
    Kind.RACE: replace(_HEAT, boards=Boards.OUTSIDERS),
    # A watcher could be a player's second window.
    Kind.MATCH: replace(_HEAT, boards=Boards.NOBODY, forbidden=(HINT,)),
    Kind.ROUND: replace(_HEAT, boards=Boards.NOBODY, forbidden=(HINT,)),
    Kind.SPARE: Terms(),
    Kind.PRACTICE: Terms(sealed=False, disposable=True),
}


@cache
def terms_of(kind: str, forbids: str, boards: str) -> Terms:
    """A kind's terms, with what a deal's host has chosen."""
    terms = TERMS[kind]
    forbidden = tuple(sorted({*terms.forbidden, *forbids.split()}))
    return replace(terms, forbidden=forbidden, boards=boards or terms.boards)


def kinds_where(holds: Callable[[Terms], bool]) -> list[str]:
    return [kind for kind, terms in TERMS.items() if holds(terms)]


HEATS = kinds_where(lambda terms: terms.closes_early)
