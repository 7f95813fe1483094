"""What a reader does for a tournament. The worker does the same, but without Redis it can tell nobody."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from games.contests import heats
from games.contests.tournaments import rounds
from games.models import Round
from games.play import presence


def tend(tournament_id: str, present: Collection[str], gap: timedelta) -> None:
    rounds.tend(tournament_id)
    for deal_id in rounds.RUNNING.filter(tournament=tournament_id).values_list("deal", flat=True):
        presence.note_players(deal_id, present, gap)


def next_change(every: Iterable[Round]) -> datetime | None:
    soon, times = timezone.now() + heats.LOOK_AGAIN, []
    for round_ in every:
        if round_.status == "running" and round_.deal:
            times.append(round_.deal.closes_at if round_.deal.sealed else soon)
        elif round_.is_next:
            times.append(round_.starts_at if round_.deal else soon)
    return min(filter(None, times), default=None)
