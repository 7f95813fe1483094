"""A guest's games join an account."""

from django.dispatch import Signal

from games.contests.races import close_finished
from games.models import Attempt, Race, Seat
from players.models import Player

# With `guest`, `account`, and `unranked`: the ids of attempts that have lost their place.
attempts_merged = Signal()


def merge_attempts(guest: Player, account: Player, **_signal: object) -> None:
    """Where both have a ranked attempt at a deal, the one that started first stays ranked."""
    ranked = Attempt.objects.filter(player__in=[guest, account], ranked=True).select_for_update()
    first_by_deal: dict[int, str] = {}
    unranked = [
        attempt_id
        for attempt_id, deal_id in ranked.order_by("started_at", "id").values_list("id", "deal_id")
        if first_by_deal.setdefault(deal_id, attempt_id) != attempt_id
    ]
    demoted = list(Attempt.objects.filter(id__in=unranked).select_related("deal"))
    Attempt.objects.filter(id__in=unranked).update(ranked=False)
    close_finished(demoted)
    Attempt.objects.filter(player=guest).update(player=account)
    Seat.objects.filter(player=guest).exclude(race__seats__player=account).update(player=account)
    Race.objects.filter(host=guest).update(host=account)
    attempts_merged.send(Attempt, guest=guest, account=account, unranked=unranked)
