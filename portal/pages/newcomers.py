"""Which games each viewer has played, so that the front page offers a lesson in the others."""

from collections.abc import Hashable
from functools import lru_cache

from games.models import Attempt
from games.play.carrying_on import Lately
from portal.fresh.page import Look
from portal.pages import changes


@lru_cache(20_000)
def _games_of(player_id: str, version: Hashable) -> frozenset[str]:
    """It takes a player's whole history, so it is read again only when `version` differs."""
    return frozenset(
        Attempt.objects.filter(player_id=player_id).values_list("deal__game", flat=True).distinct()
    )


def games_played(look: Look, player_id: str, lately: Lately | None) -> frozenset[str]:
    if lately is None:
        return frozenset()
    return _games_of(player_id, (lately.latest_id, look.stamps[changes.DEPARTURES]))
