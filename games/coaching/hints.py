"""Works a hint out before its entry is committed, so that no row is locked while we think."""

import threading
import time

from django.conf import settings
from django.utils import timezone

from games.models import Entry, HintRequest
from games.play.slices import submit_in_slices
from games.play.snapshots import Snapshot
from games.play.submissions import Hint, Outcome, PreparedHint, Submission
from games.rules.notation import HINT
from games.worker.waiting import nap
from players import rates

POLL_SECONDS = 0.025
# Requests have few threads, and moves need the others.
requests_waiting = threading.BoundedSemaphore(3)


def asks_for_hint(submission: Submission) -> bool:
    return submission.entries[-1:] == (HINT,)


def latest(snapshot: Snapshot) -> dict[str, object]:
    """What the reply said, for a log that ends in a hint."""
    entry = Entry.objects.get(attempt_id=snapshot.row.id, index=snapshot.row.seq - 1)
    return Outcome(snapshot, hint=Hint(entry.hint, entry.winnable, entry.reason)).hint_fields()


def with_hint_if_there_is_room(submission: Submission) -> Submission:
    """For HTTP. While too many wait for the worker already, the simple hint serves."""
    if not (asks_for_hint(submission) and requests_waiting.acquire(blocking=False)):
        return with_prepared_hint(submission, -settings.HINT_PATIENCE)
    try:
        return with_prepared_hint(submission, time.monotonic())
    finally:
        requests_waiting.release()


def with_prepared_hint(submission: Submission, arrived: float) -> Submission:
    """`arrived` is by the monotonic clock. If the worker is late, the simple hint serves.

    What comes before the hint is committed first. Otherwise the delay, or a refusal for asking too often,
    would tell whether moves are legal that are never stored, and so what lies face down.
    """
    if not asks_for_hint(submission):
        return submission
    outcome = submit_in_slices(submission._replace(entries=submission.entries[:-1]))
    snapshot, seq = outcome.snapshot, submission.after + len(submission.entries) - 1
    if outcome.refusal or snapshot is None or snapshot.game.seq != seq or not snapshot.legal:
        return submission
    if HINT in snapshot.row.forbidden:
        return submission
    rates.HINTS.spend(snapshot.row.player_id)
    hint = _from_worker(submission.attempt_id, seq, arrived + settings.HINT_PATIENCE)
    return submission._replace(prepared=PreparedHint(seq, hint or Hint.simple(snapshot.game)))


def _from_worker(attempt_id: str, seq: int, deadline: float) -> Hint | None:
    if time.monotonic() >= deadline:
        return None
    question = {"asked_at": timezone.now(), "seq": seq}
    HintRequest.objects.update_or_create(
        attempt_id=attempt_id, defaults=question | {"state": HintRequest.State.ASKED}
    )
    answers = HintRequest.objects.filter(attempt_id=attempt_id, state=HintRequest.State.ANSWERED, **question)
    while time.monotonic() < deadline:
        nap(POLL_SECONDS)
        if answer := answers.first():
            return Hint(answer.plan.partition(" ")[0], answer.winnable, answer.reason)
    return None
