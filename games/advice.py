"""Works a hint out before its entry is committed, so that no row is locked while we think."""

from games import snapshots
from games.rules.errors import Refusal
from games.rules.game import replay
from games.rules.hints import simple_hint
from games.rules.notation import HINT
from games.submissions import Advice, Submission


def asks_for_hint(submission: Submission) -> bool:
    return submission.entries[-1:] == (HINT,)


def with_advice(submission: Submission) -> Submission:
    if not asks_for_hint(submission):
        return submission
    snapshot = snapshots.load([submission.attempt_id]).get(submission.attempt_id)
    if snapshot is None or snapshot.row.player_id != submission.player_id:
        return submission
    repeated = snapshot.game.seq - submission.after
    if not 0 <= repeated < len(submission.entries):
        return submission
    try:
        game = replay(snapshot.game, submission.entries[repeated:-1])
    except Refusal:
        return submission
    return submission if game.is_over else submission._replace(advice=Advice(game.seq, simple_hint(game)))
