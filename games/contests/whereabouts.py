"""Which race, match or tournament a game is part of."""

from typing import NamedTuple

from django.db.models import Q

from games.deals.kinds import Kind
from games.models import Entrant, Match, Round
from games.play.snapshots import Row


class Contest(NamedTuple):
    """`kind` names its page's route, and the folders that hold its part of the table and of the result."""

    kind: str
    id: str


def contest_of(row: Row, viewer_id: str | None) -> Contest | None:
    """A tournament's id lets anyone join it, so a passer-by is not told while it takes new players."""
    if not row.ranked:
        return None
    if row.kind == Kind.MATCH:
        kind, found = "match", Match.objects.filter(deal=row.deal_id).values_list("id", flat=True).first()
    elif row.kind == Kind.ROUND:
        rounds = Round.objects.filter(deal=row.deal_id)
        if viewer_id != row.player_id:
            rounds = rounds.filter(
                Q(tournament__joining=False)
                | Q(tournament__finished_at__isnull=False)
                | Q(tournament__host=viewer_id or "")
                | Q(tournament__in=Entrant.objects.filter(player=viewer_id or "").values("tournament"))
            )
        kind, found = "tournament", rounds.values_list("tournament", flat=True).first()
    else:
        kind, found = "race", row.race_id
    return Contest(kind, found) if found else None
