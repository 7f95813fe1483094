"""Whoever changes results says so here, in the same transaction, and the tables over time follow."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Attempt
from leaderboard.models import League, Recount, Scope
from players.models import Player

# A league keeps a daily's points from about a day after its close, so this is well before.
LATE = timedelta(hours=12)


def note(deal_ids: Iterable[int], scope: Scope = Scope.RATINGS, judged: Player | None = None) -> None:
    Recount.objects.bulk_create(Recount(deal_id=id_, scope=scope, judged=judged) for id_ in set(deal_ids))


def note_judgement(player: Player, deal_ids: Iterable[int]) -> None:
    """A strike or a ban, or the lifting of one: all that can change who has won a league's week."""
    note(deal_ids, judged=player)
    revise_leagues_of(player.id)


def note_late_results(attempts: Sequence[Attempt], **_signal: object) -> None:
    long_ago = timezone.now() - LATE
    if late := {each.player_id for each in attempts if each.ranked and _closed_before(each, long_ago)}:
        revise_leagues_of(*late)


def _closed_before(attempt: Attempt, moment: datetime) -> bool:
    return attempt.deal.closes_at is not None and attempt.deal.closes_at < moment


def revise_leagues_of(*player_ids: str) -> None:
    revise(League.objects.filter(memberships__player__in=player_ids))


def revise(leagues: QuerySet[League]) -> None:
    leagues.update(revision=F("revision") + 1)
