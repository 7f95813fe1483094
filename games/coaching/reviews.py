"""Asking for a review, and what may be shown of it."""

from django.utils.translation import gettext as _

from games.access.attempts import AttemptAccess
from games.access.visibility import Sight
from games.coaching import queue
from games.models import Review
from games.rules.game import deal, replay
from games.rules.reasons import Reason
from players.problems import Problem

WAITING = Review.objects.filter(state=Review.State.ASKED)


def of(access: AttemptAccess) -> dict[str, object] | None:
    """None until the worker is done."""
    access.require(Sight.LOG)
    row, game = access.snapshot.row, access.snapshot.game
    if not game.is_over:
        raise Problem(409, "not_finished", _("A game is reviewed once it is over."))
    review = Review.objects.filter(attempt_id=row.id).first()
    if review is None:
        queue.join(WAITING, row)
    if review is None or review.state == Review.State.ASKED:
        return None
    if review.state == Review.State.FAILED:
        raise Problem(409, "no_review", _("This game could not be reviewed."))
    shown: dict[str, object] = dict(review.findings)
    for faults in "mistakes", "slips":
        shown[faults] = [
            fault | {"why": why(Reason.read(fault["reason"]), Reason.read(fault["played"]))}
            for fault in review.findings[faults]
        ]
    if Sight.SEED in access.sight and (line := review.line.split()):
        shown["shorter"] = {"moves": replay(deal(game.rules, game.seed), line).moves, "line": line}
    return shown


def why(better: Reason, played: Reason) -> str:
    """Calls the better move "this", and the one that was made "that".

    A reason names only one of a move's gains, so a move that has any is never said to lack another.
    """
    if better.gain is None and played.gain is None:
        sentence = _("Neither gains anything at once, but this is stronger.")
    elif better.gain is None:
        sentence = _("That {played}, but this quiet move is stronger.")
    elif played.gain is None and better.at_once:
        sentence = _("This {gains}, and that does not.")
    elif played.gain is None:
        sentence = _("This leads to a move that {gains}.")
    elif better.gain == played.gain and better.at_once:
        sentence = _("This also {gains}, and leaves a better position.")
    elif better.gain == played.gain:
        sentence = _("That {played}, but it can wait: this prepares the way.")
    elif better.at_once:
        sentence = _("This {gains}, which matters more here.")
    else:
        sentence = _("This leads to a move that {gains}, which matters more here.")
    gains, did = (reason.gain and reason.gain.spoken(_) for reason in (better, played))
    return sentence.format(gains=gains, played=did)
