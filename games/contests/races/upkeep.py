"""What the clock does to a race that someone has open.

The worker does the same for every race, but on a site without Redis it cannot tell anyone.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from games.contests import heats
from games.contests.races import rooms
from games.models import Race
from games.play import presence

# An open socket is written down this often, which keeps it within `rooms.PRESENT`.
HEARTBEAT = timedelta(seconds=20)


def on_request(race_id: str, present: Collection[str]) -> None:
    race = Race.objects.select_related("deal").filter(id=race_id).first()
    if race and race.started and race.deal:
        heats.attend(race.deal, present, presence.REQUEST_GAP)
    elif race:
        rooms.tend(race_id, present)


def keep_up(race: Race, present: Collection[str]) -> datetime | None:
    """Does what is due, and says when to come back. It writes nothing unless something is due."""
    now = timezone.now()
    if race.started and race.deal:
        return race.deal.closes_at if heats.attend(race.deal, present, presence.SOCKET_GAP) else None
    seen = dict(race.seats.values_list("player_id", "seen_at"))
    times = [seen[player_id] + HEARTBEAT for player_id in present if player_id in seen]
    if times and race.host_id in seen:
        times.append(seen[race.host_id] + rooms.HOST_AWAY)
    if race.starts_at:
        times.append(race.starts_at)
    has_no_host = bool(seen) and race.host_id not in seen
    if has_no_host or heats.can_advance(race) or any(time <= now for time in times):
        rooms.tend(race.id, present)
        return now
    if race.deal is None:
        times.append(now + heats.LOOK_AGAIN)
    return min(times, default=None)
