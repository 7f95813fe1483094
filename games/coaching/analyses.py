"""Asking for an analysis, and what may be shown of it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.access.attempts import AttemptAccess
from games.access.visibility import Sight
from games.models import Analysis, Deal
from games.rules.game import replay
from games.rules.record import write_record
from players.problems import Problem, not_found

MOST_WAITING_A_PLAYER = 3


def of(access: AttemptAccess) -> dict[str, object] | None:
    """None until the worker is done. Past a player's share of the queue, a later call makes the request."""
    access.require(Sight.LOG)
    row, game = access.snapshot.row, access.snapshot.game
    if not game.is_over:
        raise Problem(409, "not_finished", _("A game is analysed once it is over."))
    analysis = Analysis(verdict="won") if game.is_won else Analysis.objects.filter(attempt_id=row.id).first()
    if analysis is None:
        if (
            Analysis.objects.filter(verdict="", attempt__player_id=row.player_id).count()
            < MOST_WAITING_A_PLAYER
        ):
            Analysis.objects.bulk_create(
                [Analysis(attempt_id=row.id, due_at=timezone.now())], ignore_conflicts=True
            )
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
