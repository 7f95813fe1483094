"""Stopping and starting a practice game's clock. Any entry starts it too, in `submit`."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live import notifications, topics
from games.models import Attempt
from games.play import clock, snapshots
from games.play.snapshots import Snapshot
from games.play.submissions import NotYours
from games.web.errors import as_problem
from players.problems import Problem, not_found


def set_paused(attempt_id: str, player_id: str, paused: bool) -> Snapshot:
    """Doing it twice is harmless."""
    with transaction.atomic():
        before = snapshots.load([attempt_id], lock=True).get(attempt_id)
        if before is None:
            raise not_found()
        if before.row.player_id != player_id:
            raise as_problem(NotYours(), 403)
        if before.row.ranked or before.game.is_over:
            raise Problem(409, "no_pause", _("Only an unfinished practice game can be paused."))
        row, now = before.row, timezone.now()
        row = row._replace(paused_at=clock.stopped_at(row, now)) if paused else clock.running(row, now)
        Attempt.objects.filter(id=attempt_id).update(
            changed_at=row.changed_at, paused_at=row.paused_at, paused_milliseconds=row.paused_milliseconds
        )
    after = Snapshot.of(row, before.game, before.sealed, before)
    notifications.publish([after], topics.touched_by(after))
    return after
