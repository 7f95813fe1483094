"""A long submission is committed a slice at a time, so that other players' moves come in between."""

from games.play import snapshots
from games.play.submissions import Outcome, Submission
from games.play.submit import submit
from games.rules.errors import Refusal
from games.rules.game import Game, replay
from games.rules.notation import HINT

# In card moves. A hint takes as long as so many of them.
SLICE, HINT_WEIGHT = 300, 10
# Such a log takes long to replay, which it may have to be before a move and will be after the last.
LONG_LOG = 1000


def slice_length(entries: tuple[str, ...]) -> int:
    weight = 0
    for length, entry in enumerate(entries):
        if (weight := weight + (HINT_WEIGHT if entry == HINT else 1)) > SLICE:
            return length
    return len(entries)


def is_slow(submission: Submission) -> bool:
    """Whether it would hold up those that it shared a commit with."""
    if slice_length(submission.entries) < len(submission.entries):
        return True
    if submission.after <= LONG_LOG:
        return False
    known = snapshots.cache.get(submission.attempt_id)
    return known is None or known.game.seq < submission.after or _would_end(known.game, submission)


def _would_end(game: Game, submission: Submission) -> bool:
    try:
        return replay(game, submission.entries[game.seq - submission.after :]).is_over
    except Refusal:
        return False


def submit_in_slices(submission: Submission) -> Outcome:
    """The outcome is as if all had been judged at once, since entries are stored up to the first refusal."""
    if submission.after > LONG_LOG:
        snapshots.load([submission.attempt_id])  # Replays it now, with nothing locked.
    done = 0
    while True:
        entries = submission.entries[done : done + SLICE]
        entries = entries[: slice_length(entries)]
        [outcome] = submit([submission._replace(after=submission.after + done, entries=entries)])
        if outcome.refusal and outcome.refusal.index is not None:
            outcome.refusal.index += done
        done += len(entries)
        if outcome.refusal or outcome.snapshot is None or done == len(submission.entries):
            return outcome
