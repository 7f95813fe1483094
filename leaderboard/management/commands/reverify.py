from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.contests import checking
from games.deals import robots
from games.models import Attempt, Deal
from games.play.verification import fault_in, logs_of
from leaderboard.daily.results import is_listed, result_of
from leaderboard.models import Result
from leaderboard.seasons import crowning
from players.models import Departure

BATCH = 200
COMPARED = ("deal_id", "player_id", "board", "score", "milliseconds", "is_clean")


class Command(BaseCommand):
    help = "Replay every ended game from its seed, and list those that differ from what is stored."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        checked = differing = 0
        with tqdm(
            total=Attempt.objects.filter(ended=True).count(), unit=" games", leave=False, disable=None
        ) as bar:
            for attempt_id, fault in findings():
                checked += 1
                bar.update()
                if fault:
                    differing += 1
                    bar.clear()
                    self.stdout.write(f"{attempt_id}: {fault}")
        if differing:
            raise CommandError(f"{differing} of {checked} games differ from their replays.")
        self.stdout.write(f"All {checked} games match their replays.")


def findings() -> Iterator[tuple[str, str | None]]:
    """In batches by id, so that memory stays flat and no transaction stays open."""
    ended = Attempt.objects.filter(ended=True).select_related("deal", "player", "result").order_by("id")
    # Someone who is being deleted loses their results before their games.
    ended, last_id = ended.exclude(player__in=Departure.objects.values("player")), ""
    while batch := list(ended.filter(id__gt=last_id)[:BATCH]):
        last_id = batch[-1].id
        logs = logs_of([attempt.id for attempt in batch])
        for attempt in batch:
            yield attempt.id, fault_in(attempt, logs[attempt.id]) or result_fault(attempt)
    for attempt_id in Result.objects.filter(attempt__ended=False).values_list("attempt_id", flat=True):
        yield attempt_id, "it has a result, but has not ended"
    graded, last_deal = Deal.objects.exclude(grade=None).prefetch_related("robot_games").order_by("id"), 0
    while deals := list(graded.filter(id__gt=last_deal)[:BATCH]):
        last_deal = deals[-1].id
        yield from ((f"deal {deal.id}", fault) for deal in deals if (fault := robots.fault_in(deal)))
    yield from checking.faults()
    yield from crowning.faults()


def result_fault(attempt: Attempt) -> str | None:
    stored = getattr(attempt, "result", None)
    if stored is None:
        return "its result is missing" if is_listed(attempt) and attempt.verified is not None else None
    replayed = result_of(attempt, stored.strike_reason)
    if not is_listed(attempt) or any(getattr(stored, name) != getattr(replayed, name) for name in COMPARED):
        return "its place on the leaderboard is not what the replay gives"
    return None
