import time

from games.worker.runner import job
from portal import retention


@job(every=3600, yielding=True)
def clear_away() -> bool:
    time.sleep(0.1)  # Leaves the database to the players between batches.
    return retention.clear_some()
