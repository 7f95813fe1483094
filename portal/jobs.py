from games.worker.runner import job
from players import departures
from players.models import Departure
from portal import retention


@job(every=3600, yielding=True)
def clear_away() -> bool:
    return retention.clear_some()


@job(every=2, yielding=True, when=Departure.objects.all())
def finish_departures() -> bool:
    return departures.finish_one()
