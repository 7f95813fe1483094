"""Replays stored logs from their seeds. It trusts no cache and no stored figure."""

import logging
from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.dispatch import Signal

from games.models import Attempt, Entry
from games.rules.errors import Refusal
from games.rules.game import replay
from games.rules.notation import stops_the_clock
from games.rules.shuffle import commitment
from games.rules.view import figures

logger = logging.getLogger(__name__)

Log = list[tuple[int, str, int]]  # Each entry's index, text and time.
Logs = dict[str, Log]

# Sent with `attempts`, whose figures have just been shown to be those of their replays, and `logs` by id.
# Receivers run inside the transaction, so their rows and the verdict are stored together.
attempts_verified = Signal()


def verify(attempt_ids: Collection[str]) -> None:
    """Give ended attempts their verdict. Doing it twice is harmless."""
    if not attempt_ids:
        return
    waiting = Attempt.objects.filter(id__in=attempt_ids, ended=True, verified=None)
    # Before the logs, which are whole only once a game has ended.
    ended = list(waiting.select_related("deal"))
    logs = logs_of(attempt_ids)
    faults = {attempt.id: fault_in(attempt, logs[attempt.id]) for attempt in ended}
    with transaction.atomic():
        claimed = waiting.filter(id__in=faults).select_for_update(of=["self"]).order_by("id")
        attempts = list(claimed.select_related("deal", "player"))
        sound = [attempt for attempt in attempts if faults[attempt.id] is None]
        Attempt.objects.filter(id__in=[attempt.id for attempt in sound]).update(verified=True)
        for attempt in attempts:
            if faults[attempt.id]:
                logger.error("Attempt %s is not ranked: %s.", attempt.id, faults[attempt.id])
                Attempt.objects.filter(id=attempt.id).update(verified=False)
        attempts_verified.send(sender=Attempt, attempts=sound, logs=logs)


def logs_of(attempt_ids: Collection[str]) -> Logs:
    logs: Logs = defaultdict(list)
    entries = Entry.objects.filter(attempt_id__in=attempt_ids).order_by("attempt_id", "index")
    for attempt_id, index, text, milliseconds in entries.values_list(
        "attempt_id", "index", "text", "milliseconds"
    ):
        logs[attempt_id].append((index, text, milliseconds))
    return logs


def texts(log: Log) -> list[str]:
    return [text for _, text, _ in log]


def fault_in(attempt: Attempt, log: Log) -> str | None:
    """What is wrong with an ended attempt, if anything. A fault names no card."""
    if attempt.deal.rules_version != attempt.deal.rules.version:
        return f"its deal is under rules {attempt.deal.rules_version}, which this version cannot replay"
    if commitment(attempt.deal.seed) != attempt.deal.commitment:
        return "the seed does not match its commitment"
    if [index for index, _, _ in log] != list(range(attempt.seq)):
        return f"the log should have {attempt.seq} entries in a row"
    try:
        game = replay(attempt.deal.dealt(), texts(log))
    except Refusal as refusal:
        return f"the entry at index {refusal.index} is not legal"
    if not game.is_over:
        return "the log does not end the game"
    for name, replayed, stored in zip(attempt.figures._fields, figures(game), attempt.figures, strict=True):
        if replayed != stored:
            return f"the replay gives {name} {replayed}, but {stored} is stored"
    time = max((milliseconds for _, text, milliseconds in log if stops_the_clock(text)), default=0)
    if time != attempt.milliseconds:
        return f"the log gives {time} ms, but {attempt.milliseconds} is stored"
    return None
