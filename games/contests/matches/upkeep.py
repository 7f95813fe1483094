"""What the clock does to a match. The worker does it for all, and a reader for the one that it reads."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from games.contests import heats
from games.contests.matches import pairing, playback, results, seeks, starting
from games.models import Match, locked
from games.play import presence
from players.prepared import prepared


@prepared
def _matches(match_id: str) -> QuerySet[Match]:
    return Match.objects.select_related("deal", "rematch", "recording__player").filter(id=match_id)


def load(match_id: str) -> Match:
    if found := _matches(match_id) or _matches(seeks.match_id_of(match_id)):
        return found[0]
    raise Http404


def tend(match: Match, present: Collection[str] = (), gap: timedelta = presence.SOCKET_GAP) -> bool:
    """Does what is due, and writes nothing unless something is. True if the match may have changed."""
    if match.started and match.deal:
        heats.attend(match.deal, present, gap)
        return results.decide(match)
    if match.finished_at:
        return False
    if not match.opponent:
        return match.created_at + pairing.CHOOSY_FOR <= timezone.now() and pairing.tend()
    if is_due := heats.can_advance(match):
        with locked(Match, id=match.id) as held:
            starting.advance(held)
    return is_due


def next_change(match: Match) -> datetime | None:
    now = timezone.now()
    if not (match.started and match.starts_at and match.deal):
        return None if match.finished_at else match.starts_at or now + heats.LOOK_AGAIN
    if match.due_at is None or not (match.deal.sealed or match.finished_at):
        return now + heats.LOOK_AGAIN
    if not match.deal.sealed:
        return None
    game = playback.of(match)
    moves_at = game.next_after((now - match.starts_at) // results.MILLISECOND) if game else None
    return match.deal.closes_at if moves_at is None else match.starts_at + moves_at * results.MILLISECOND
