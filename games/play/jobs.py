from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.models import Attempt, Deal
from games.play import verification
from games.play.submit import time_out
from games.worker.runner import job

BATCH = 200


@job(every=1)
def close_deals() -> bool:
    open_ranked = Attempt.objects.filter(ended=False, ranked=True)
    recent = Deal.objects.filter(id__gte=open_ranked.order_by("deal_id", "id").values("deal_id")[:1])
    with_open_attempts = recent.filter(Exists(open_ranked.filter(deal=OuterRef("id"))))
    due = with_open_attempts.filter(closes_at__lte=timezone.now()).first()
    # In the order of the key, so that each batch touches few pages of the database.
    ids = (
        list(open_ranked.filter(deal=due).order_by("id").values_list("id", flat=True)[:BATCH]) if due else []
    )
    if ids:
        outcomes = time_out(ids)
        # A log that no longer replays cannot take its timeout. Ending it lets verification say so.
        damaged = [id_ for id_, outcome in zip(ids, outcomes, strict=True) if outcome.snapshot is None]
        Attempt.objects.filter(id__in=damaged).update(ended=True)
    return bool(ids)


@job(every=2)
def verify_leftovers() -> bool:
    """A process may die between committing a last move and verifying the game."""
    ids = list(Attempt.objects.filter(ended=True, verified=None).values_list("id", flat=True)[:BATCH])
    verification.verify(ids)
    return bool(ids)
