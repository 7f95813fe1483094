"""When the player of a game in a heat was last heard of, so that one who vanishes holds nobody up."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Attempt, Presence
from games.play.snapshots import Snapshot
from games.worker.waiting import if_possible_now

# A sign of life is written down only if the last one is older than this.
REQUEST_GAP, SOCKET_GAP = timedelta(seconds=2), timedelta(seconds=10)


def matters(snapshot: Snapshot) -> bool:
    return snapshot.row.ranked and snapshot.row.terms.closes_early and not snapshot.game.is_over


def note_request(player_id: str, snapshot: Snapshot) -> None:
    """A move is a sign by itself, so one that was just stored costs no query."""
    row = snapshot.row
    if player_id == row.player_id and matters(snapshot) and row.changed_at <= timezone.now() - REQUEST_GAP:
        note([row.id], REQUEST_GAP)


def note(attempt_ids: Collection[str], gap: timedelta) -> None:
    _note(gap, id__in=attempt_ids)


def note_players(deal_id: int, player_ids: Collection[str], gap: timedelta) -> None:
    if player_ids:
        _note(gap, deal_id=deal_id, player_id__in=player_ids)


def _note(gap: timedelta, **which: object) -> None:
    now = timezone.now()
    unmoved = Attempt.objects.filter(ranked=True, ended=False, changed_at__lte=now - gap, **which)
    if ids := sorted(unmoved.exclude(presence__seen_at__gt=now - gap).values_list("id", flat=True)):
        with if_possible_now(), transaction.atomic():
            Presence.objects.bulk_create(
                [Presence(attempt_id=attempt_id, seen_at=now) for attempt_id in ids],
                update_conflicts=True,
                unique_fields=["attempt"],
                update_fields=["seen_at"],
            )
