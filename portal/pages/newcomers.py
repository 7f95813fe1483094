"""Which games each viewer has played, so that the front page offers a lesson in the others."""

from collections.abc import Collection, Hashable
from functools import lru_cache

from django.db.models import OuterRef, Subquery

from games.models import Attempt
from players.models import Player
from players.prepared import prepared
from portal.fresh.page import STRANGER, Look
from portal.pages import changes

_latest_starts = prepared(
    lambda player_ids: Player.objects.filter(id__in=player_ids).values_list(
        "id", Subquery(Attempt.objects.filter(player=OuterRef("id")).order_by("-started_at").values("id")[:1])
    )
)


@lru_cache(20_000)
def _games_of(player_id: str, version: Hashable) -> frozenset[str]:
    """It takes a player's whole history, so it is read again only when `version` differs."""
    return frozenset(
        Attempt.objects.filter(player_id=player_id).values_list("deal__game", flat=True).distinct()
    )


def games_played(look: Look, player_ids: Collection[str]) -> dict[str, frozenset[str]]:
    played = dict.fromkeys(player_ids, frozenset[str]())
    players = [player_id for player_id in player_ids if player_id != STRANGER]
    for player_id, latest in _latest_starts(players) if players else ():
        if latest:
            played[player_id] = _games_of(player_id, (latest, look.stamps[changes.DEPARTURES]))
    return played
