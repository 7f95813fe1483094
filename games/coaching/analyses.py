"""Asking for an analysis, and what may be shown of it."""

from django.utils.translation import gettext as _

from games.access.attempts import AttemptAccess
from games.access.visibility import Sight
from games.coaching import queue
from games.models import Analysis, Deal
from games.play.snapshots import Row
from games.play.submissions import NotYours
from games.rules.game import replay
from games.rules.record import write_record
from games.web.errors import as_problem
from players.problems import Problem, not_found

WAITING = Analysis.objects.filter(verdict="")


def of(access: AttemptAccess) -> dict[str, object] | None:
    """None until the worker is done."""
    access.require(Sight.LOG)
    row, game = access.snapshot.row, access.snapshot.game
    if not game.is_over:
        raise Problem(409, "not_finished", _("A game is analysed once it is over."))
    analysis = Analysis(verdict="won") if game.is_won else _answer(row, None)
    if analysis is None:
        return None
    shown: dict[str, object] = {"verdict": analysis.verdict, "lost_at": analysis.lost_at}
    if Sight.SEED in access.sight and analysis.line:
        shown |= {"better": analysis.better, "line": analysis.line.split()}
    return shown


def outlook(access: AttemptAccess) -> dict[str, object] | None:
    """The verdict on an open game as it stands, without the win. None until the worker is done."""
    row = access.snapshot.row
    if not access.is_own:
        raise as_problem(NotYours(), 403)
    if access.snapshot.sealed:
        raise Problem(403, "sealed", _("Nobody is told whether a game on a sealed deal can still be won."))
    if access.snapshot.game.is_over:
        raise Problem(409, "finished", _("The game is over."))
    analysis = _answer(row, row.seq)
    return {"verdict": analysis.verdict, "lost_at": analysis.lost_at} if analysis else None


def _answer(row: Row, seq: int | None) -> Analysis | None:
    """Asks for it if need be. An attempt has one analysis, so one of an earlier position makes way."""
    analysis = Analysis.objects.filter(attempt_id=row.id).first()
    if analysis and analysis.seq == seq:
        return analysis if analysis.verdict else None
    if analysis:
        Analysis.objects.filter(attempt_id=row.id, seq__lt=row.seq).delete()
    queue.join(WAITING, row, seq=seq)
    return None


def winning_record(deal: Deal, line: str) -> dict[str, object]:
    """For those who may see the seed."""
    if not line:
        raise not_found()
    return write_record(replay(deal.dealt(), line.split()), line.split())
