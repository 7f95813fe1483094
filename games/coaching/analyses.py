"""Asking for an analysis, and what may be shown of it."""

from django.utils.translation import gettext as _

from games.access.attempts import AttemptAccess
from games.access.visibility import Sight
from games.coaching import queue
from games.models import Analysis, Deal
from games.rules.game import replay
from games.rules.record import write_record
from players.problems import Problem, not_found

WAITING = Analysis.objects.filter(verdict="")


def of(access: AttemptAccess) -> dict[str, object] | None:
    """None until the worker is done."""
    access.require(Sight.LOG)
    row, game = access.snapshot.row, access.snapshot.game
    if not game.is_over:
        raise Problem(409, "not_finished", _("A game is analysed once it is over."))
    analysis = Analysis(verdict="won") if game.is_won else Analysis.objects.filter(attempt_id=row.id).first()
    if analysis is None:
        queue.join(WAITING, row)
        return None
    if not analysis.verdict:
        return None
    shown: dict[str, object] = {"verdict": analysis.verdict, "lost_at": analysis.lost_at}
    if Sight.SEED in access.sight and analysis.line:
        shown |= {"better": analysis.better, "line": analysis.line.split()}
    return shown


def winning_record(deal: Deal, line: str) -> dict[str, object]:
    """For those who may see the seed."""
    if not line:
        raise not_found()
    return write_record(replay(deal.dealt(), line.split()), line.split())
