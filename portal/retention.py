"""What is cleared away, and when. Results and ended games never are."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.deals.kinds import kinds_where
from games.models import Attempt, Deal, HintRequest, Match, Presence, Race, Tournament
from games.play.uploads import LONGEST_ABSENCE
from players.models import Player
from players.slices import delete_some, one_slice

ABANDONED = timedelta(days=30)
UNUSED = timedelta(days=180)  # An evening may be planned months ahead.
STALE = timedelta(days=1)
BATCH = 25


def _delete_some(rows: QuerySet[Any]) -> bool:
    if not rows.exists():  # Looking takes no lock.
        return False
    with one_slice():
        return delete_some(rows, BATCH)


def clear_some() -> bool:
    """True if there may be more."""
    now = timezone.now()
    abandoned = Attempt.objects.filter(ended=False, ranked=False, changed_at__lt=now - ABANDONED)
    # One that began on a sealed deal may have been ranked until two players were merged.
    never_sealed = kinds_where(lambda terms: not terms.sealed)
    abandoned = abandoned.filter(Q(deal__kind__in=never_sealed) | Q(deal__closes_at__lte=F("started_at")))
    # It is all that shows a later game on its cards to be a repeat, which sets no record.
    repeats = Attempt.objects.filter(
        player=OuterRef("player"), deal=OuterRef("deal"), started_at__gt=OuterRef("started_at")
    )
    abandoned = abandoned.exclude(Exists(repeats))
    Player.objects.filter(id__in=abandoned.values("player"), has_played=False).update(has_played=True)
    never_played = Player.objects.filter(
        password__startswith="!",
        has_played=False,
        joined_at__lt=now - ABANDONED,
        attempts=None,
        memberships=None,
        seats=None,
        entrants=None,
        tournaments=None,
    )
    disposable = Deal.objects.filter(kind__in=kinds_where(lambda terms: terms.disposable))
    unused_deals = disposable.filter(race=None, match=None, round=None, attempts=None)
    # A device may yet send a game on one that it was given.
    unused_deals = unused_deals.exclude(published_on__gt=(now - LONGEST_ABSENCE).date())
    return any(
        map(
            _delete_some,
            [
                abandoned,
                Race.objects.filter(started=False, created_at__lt=now - STALE),
                Match.objects.filter(started=False, created_at__lt=now - STALE),
                Tournament.objects.filter(created_at__lt=now - UNUSED).exclude(rounds__started=True),
                Presence.objects.filter(seen_at__lt=now - STALE),
                unused_deals,
                never_played,
                HintRequest.objects.filter(asked_at__lt=now - STALE),
                Session.objects.filter(expire_date__lt=now),
            ],
        )
    )
