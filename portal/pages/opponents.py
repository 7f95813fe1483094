"""The front page's way to an opponent, and its word on who has raced the viewer's games."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from games.contests.matches import history
from games.models import Attempt, Side
from games.play import carrying_on
from players.prepared import prepared
from portal.fresh.page import NOTHING, STRANGER, Look, Parts, piece

NEWS_FOR = timedelta(days=1)
NEWS_COLUMNS = {
    "id": "match",
    "game": "match__game",
    "name": "player__name",
    "is_bot": "player__is_bot",
    "result": "result",
}


@prepared
def _challenges(player_ids: list[str], since: datetime) -> QuerySet[Side, tuple[Any, ...]]:
    """Newest first, each led by the id of the player who was raced.

    This reads all the site's recent challenges. A filter through the join would read the players' histories.
    """
    raced = Subquery(Attempt.objects.filter(id=OuterRef("match__recording")).values("player"))
    recent = history.challenges().filter(match__finished_at__gte=since).annotate(raced=raced)
    return recent.filter(raced__in=player_ids).values_list("raced", *NEWS_COLUMNS.values())


def parts(look: Look, player_ids: Collection[str], lately: dict[str, carrying_on.Lately]) -> dict[str, Parts]:
    players = [player_id for player_id in player_ids if player_id != STRANGER]
    games = {player_id: each.latest_game for player_id, each in lately.items()}
    news = _news(players, look.now - NEWS_FOR) if players else {}
    first = str(carrying_on.first_deal()["game"])
    return {
        player_id: {
            "play-someone": piece("portal/front/play_someone.html", game=games.get(player_id) or first),
            "challenged": piece("portal/front/challenged.html", **news[player_id])
            if player_id in news
            else NOTHING,
        }
        for player_id in player_ids
    }


def _news(player_ids: list[str], since: datetime) -> dict[str, dict[str, str]]:
    """The latest challenge of each."""
    return {
        player_id: dict(zip(NEWS_COLUMNS, values, strict=True))
        for player_id, *values in reversed(_challenges(player_ids, since))
    }
