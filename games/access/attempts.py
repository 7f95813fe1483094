"""An attempt together with what the one who asks may see of it."""

from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.access import visibility
from games.access.visibility import Sight, Viewer
from games.models import Entry, opening
from games.play import presence
from games.play.snapshots import Snapshot
from games.play.submit import current_snapshot
from games.rules.game import deal, steps
from games.rules.record import write_record
from games.rules.view import view
from players.identity import visitor
from players.prepared import prepared
from players.problems import Problem, not_found

STEPS_A_PAGE = 1000


@prepared
def _entries(attempt_id: str, seq: int) -> QuerySet[Entry, tuple[str, int]]:
    entries = Entry.objects.filter(attempt_id=attempt_id, index__lt=seq)
    return entries.order_by("index").values_list("text", "milliseconds")


class AttemptAccess(NamedTuple):
    snapshot: Snapshot
    viewer: Viewer
    sight: Sight

    @property
    def is_own(self) -> bool:
        return self.viewer.player_id == self.snapshot.row.player_id

    def attempt(self) -> dict[str, object]:
        return visibility.shown(self.snapshot, self.sight)

    def require(self, needed: Sight) -> None:
        if Sight.SEED in needed and Sight.SEED not in self.sight:
            raise Problem(403, "not_revealed", _("The seed of this game is still secret."))
        if needed not in self.sight:
            raise Problem(403, "spoiler", _("Only its player can replay this game for now."))

    def log(self) -> list[tuple[str, int]]:
        """Each entry with its time."""
        self.require(Sight.LOG)
        row = self.snapshot.row
        return _entries(row.id, row.seq) if row.seq else []

    def steps(self, start: int) -> dict[str, object]:
        log, game, end = self.log(), self.snapshot.game, start + STEPS_A_PAGE
        first = opening(deal(game.rules, game.seed), self.snapshot.row.head_start)
        games = steps(first, (text for text, _time in log))
        return {
            "moves": [text for text, _time in log[start:end]],
            "times": [time for _text, time in log[start:end]],
            "steps": [view(step) for step in islice(games, start, end + 1)],
            "next": f"/api/v1/attempts/{self.snapshot.row.id}/steps?start={end}" if end < len(log) else None,
        }

    def record(self) -> dict[str, object]:
        self.require(Sight.SEED)
        return write_record(self.snapshot.game, [text for text, _time in self.log()])


def access_to(request: HttpRequest, attempt_id: str) -> AttemptAccess:
    player, snapshot = visitor(request), current_snapshot(attempt_id)
    if snapshot is None:
        raise not_found()
    if player:
        presence.note_request(player.id, snapshot)
    viewer = visibility.viewer_of(player, snapshot)
    return AttemptAccess(snapshot, viewer, visibility.sight(viewer, snapshot))
