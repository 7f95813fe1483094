"""What the clock does to a race that someone has open.

The worker does the same for every race, but on a site without Redis it cannot tell anyone.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from games.contests import races
from games.deals import pool
from games.models import Attempt, Race
from games.play.submit import time_out

# An open socket is written down this often, which keeps it within `races.PRESENT`.
HEARTBEAT = timedelta(seconds=20)
DEAL_CHECK = timedelta(seconds=0.5)


def keep_up(race: Race, present: Collection[str]) -> datetime | None:
    """Does what is due, and says when to come back. It writes nothing unless something is due."""
    now = timezone.now()
    if race.started and race.deal:
        if race.deal.sealed:
            return race.deal.closes_at
        playing = Attempt.objects.filter(deal=race.deal, ranked=True, ended=False)
        if overdue := list(playing.values_list("id", flat=True)):
            time_out(overdue)
        return None
    seen = dict(race.seats.values_list("player_id", "seen_at"))
    times = [seen[player_id] + HEARTBEAT for player_id in present if player_id in seen]
    if times and race.host_id in seen:
        times.append(seen[race.host_id] + races.HOST_AWAY)
    if race.starts_at:
        times.append(race.starts_at)
    has_no_host = bool(seen) and race.host_id not in seen
    has_found_deal = race.deal is None and pool.spares(race.rules).exists()
    if has_no_host or has_found_deal or any(time <= now for time in times):
        races.tend(race.id, present)
        return now
    if race.deal is None:
        times.append(now + DEAL_CHECK)
    return min(times, default=None)
