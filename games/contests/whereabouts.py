"""Which race, match or tournament a game is part of."""

from typing import NamedTuple

from games.deals.kinds import Kind
from games.models import Match, Round
from games.play.snapshots import Row


class Contest(NamedTuple):
    """`kind` names its page's route, and the folders that hold its part of the table and of the result."""

    kind: str
    id: str


def contest_of(row: Row) -> Contest | None:
    if not row.ranked:
        return None
    if row.kind == Kind.MATCH:
        kind, found = "match", Match.objects.filter(deal=row.deal_id).values_list("id", flat=True).first()
    elif row.kind == Kind.ROUND:
        rounds = Round.objects.filter(deal=row.deal_id)
        kind, found = "tournament", rounds.values_list("tournament", flat=True).first()
    else:
        kind, found = "race", row.race_id
    return Contest(kind, found) if found else None
