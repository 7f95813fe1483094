"""Replays stored logs from their seeds. It trusts no cache and no stored figure."""

import logging
from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from games.live.failures import log_failure
from games.live.threads import UNAVAILABLE
from games.models import Attempt, Entry, opening
from games.rules.errors import Refusal
from games.rules.game import replay
from games.rules.notation import stops_the_clock
from games.rules.shuffle import commitment
from games.rules.view import figures
from players.prepared import prepared

logger = logging.getLogger(__name__)

Log = list[tuple[int, str, int]]  # Each entry's index, text and time.
Logs = dict[str, Log]
Faults = dict[str, str | None]

# Sent with `attempts`, whose figures have just been shown to be those of their replays, and `logs` by id.
# Receivers run inside the transaction, so their rows and the verdict are stored together.
attempts_verified = Signal()


def _waiting(ids: list[str]) -> QuerySet[Attempt]:
    return Attempt.objects.filter(id__in=ids, ended=True, verified=None).select_related("deal")


_ended = prepared(_waiting)
_claimed = prepared(
    lambda ids: _waiting(ids).select_related("player").select_for_update(of=["self"]).order_by("id")
)


def verify(attempt_ids: Collection[str]) -> None:
    """Give ended attempts their verdict. Doing it twice is harmless.

    If a verdict cannot be stored, that attempt goes on waiting, and this raises once the others have theirs.
    """
    if not attempt_ids:
        return
    ended = _ended(list(attempt_ids))  # Before the logs, which are whole only once a game has ended.
    if not ended:
        return
    logs = logs_of(attempt_ids)
    faults = {attempt.id: fault_in(attempt, logs[attempt.id]) for attempt in ended}
    if errors := _store_what_can_be(list(faults), faults, logs):
        raise errors[0]


def _store_what_can_be(ids: list[str], faults: Faults, logs: Logs) -> list[Exception]:
    """All in one transaction. If that raises, each half is tried by itself."""
    try:
        _store(ids, faults, logs)
    except UNAVAILABLE:
        raise
    except Exception as error:
        if half := len(ids) // 2:
            return _store_what_can_be(ids[:half], faults, logs) + _store_what_can_be(ids[half:], faults, logs)
        return [error]
    return []


@transaction.atomic
def _store(ids: list[str], faults: Faults, logs: Logs) -> None:
    attempts = _claimed(ids)
    sound = [attempt for attempt in attempts if faults[attempt.id] is None]
    Attempt.objects.filter(id__in=[attempt.id for attempt in sound]).update(verified=True)
    for attempt in attempts:
        if faults[attempt.id]:
            logger.error("Attempt %s is not ranked: %s.", attempt.id, faults[attempt.id])
            Attempt.objects.filter(id=attempt.id).update(verified=False)
    attempts_verified.send(sender=Attempt, attempts=sound, logs=logs)


@prepared
def _entries(attempt_ids: list[str]) -> QuerySet[Entry, tuple[str, int, str, int]]:
    entries = Entry.objects.filter(attempt_id__in=attempt_ids).order_by("attempt_id", "index")
    return entries.values_list("attempt_id", "index", "text", "milliseconds")


def logs_of(attempt_ids: Collection[str]) -> Logs:
    logs: Logs = defaultdict(list)
    for attempt_id, index, text, milliseconds in _entries(list(attempt_ids)):
        logs[attempt_id].append((index, text, milliseconds))
    return logs


def texts(log: Log) -> list[str]:
    return [text for _, text, _ in log]


def fault_in(attempt: Attempt, log: Log) -> str | None:
    """What is wrong with an ended attempt, if anything. A fault names no card."""
    try:
        return _fault_in(attempt, log)
    except Exception as error:  # It would raise each time, and its daily's ratings would wait for ever.
        log_failure(logger, f"Attempt {attempt.id} could not be replayed.", error)
        return f"replaying it raised {type(error).__name__}"


def _fault_in(attempt: Attempt, log: Log) -> str | None:
    if attempt.deal.rules_version != attempt.deal.rules.version:
        return f"its deal is under rules {attempt.deal.rules_version}, which this version cannot replay"
    if commitment(attempt.deal.seed) != attempt.deal.commitment:
        return "the seed does not match its commitment"
    if [index for index, _, _ in log] != list(range(attempt.seq)):
        return f"the log should have {attempt.seq} entries in a row"
    try:
        game = replay(opening(attempt.deal.dealt(), attempt.head_start), texts(log))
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
