from django.utils import timezone

from games.contests import races
from games.models import Race
from games.worker.runner import job


@job(every=0.2, when=Race.objects.filter(started=False, starts_at__isnull=False))
def start_races() -> bool:
    for race_id in Race.objects.filter(started=False, starts_at__lte=timezone.now()).values_list(
        "id", flat=True
    ):
        races.tend(race_id)
    return False
