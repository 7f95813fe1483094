from django.db import connection

from games.worker.runner import job
from players import departures
from players.models import Departure
from players.slices import one_slice
from portal import retention


@job(every=3600)
def renew_statistics() -> bool:
    """Without them, SQLite may read every attempt there is to find the few that are open."""
    if connection.vendor == "sqlite":
        with one_slice(), connection.cursor() as cursor:
            cursor.execute("PRAGMA analysis_limit = 1000")
            cursor.execute("ANALYZE")
    return False


@job(every=3600)
def clear_away() -> bool:
    return retention.clear_some()


@job(every=2, when=Departure.objects.all())
def finish_departures() -> bool:
    return departures.finish_one()
