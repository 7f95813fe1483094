"""Works a hint out before its entry is committed, so that no row is locked while we think."""

import time

from django.conf import settings
from django.utils import timezone

from games import snapshots
from games.models import HintRequest
from games.rules.errors import Refusal
from games.rules.game import play, replay
from games.rules.hints import simple_hint
from games.rules.notation import HINT
from games.submissions import Advice, Hint, Submission
from games.waiting import nap
from players import rates

POLL_SECONDS = 0.025


def asks_for_hint(submission: Submission) -> bool:
    return submission.entries[-1:] == (HINT,)


def with_advice(submission: Submission, arrived: float) -> Submission:
    """`arrived` is by the monotonic clock. If the worker is late, the simple hint serves."""
    if not asks_for_hint(submission):
        return submission
    snapshot = snapshots.load([submission.attempt_id]).get(submission.attempt_id)
    if snapshot is None or snapshot.row.player_id != submission.player_id:
        return submission
    repeated = snapshot.game.seq - submission.after
    if not 0 <= repeated < len(submission.entries):
        return submission
    pending = submission.entries[repeated:-1]
    try:
        game = replay(snapshot.game, pending)
        play(game, HINT)
    except Refusal:
        return submission
    rates.HINTS.spend(snapshot.row.player_id)
    hint = _from_worker(submission.attempt_id, snapshot.game.seq, pending, arrived + settings.HINT_PATIENCE)
    return submission._replace(advice=Advice(game.seq, hint or Hint(simple_hint(game) or "")))


def _from_worker(attempt_id: str, after: int, pending: tuple[str, ...], deadline: float) -> Hint | None:
    if time.monotonic() >= deadline:
        return None
    question = {"asked_at": timezone.now(), "after": after, "entries": " ".join(pending)}
    HintRequest.objects.update_or_create(
        attempt_id=attempt_id, defaults=question | {"state": HintRequest.State.ASKED}
    )
    answers = HintRequest.objects.filter(attempt_id=attempt_id, state=HintRequest.State.ANSWERED, **question)
    while time.monotonic() < deadline:
        nap(POLL_SECONDS)
        if answer := answers.first():
            return Hint(answer.plan.partition(" ")[0], answer.winnable)
    return None
