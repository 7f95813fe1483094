"""The front page's way to an opponent, and its word on who has raced the viewer's games."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import OuterRef, QuerySet, Subquery

from games.contests.matches import history
from games.models import Attempt, Side
from games.play import carrying_on
from players.models import Player
from players.prepared import prepared
from portal.fresh.page import NOTHING, STRANGER, Look, Parts, piece

NEWS_FOR = timedelta(days=1)


@prepared
def _latest(player_ids: list[str]) -> QuerySet[Player, tuple[str, str | None, str | None]]:
    """Each player's id, their last game, and the side that last raced one of theirs."""
    games = Attempt.objects.filter(player=OuterRef("id")).order_by("-started_at").values("deal__game")
    sides = history.challenges().filter(match__recording__player=OuterRef("id")).values("id")
    return Player.objects.filter(id__in=player_ids).values_list(
        "id", Subquery(games[:1]), Subquery(sides[:1])
    )


def parts(look: Look, player_ids: Collection[str]) -> dict[str, Parts]:
    players = [player_id for player_id in player_ids if player_id != STRANGER]
    rows = _latest(players) if players else []
    games = {player_id: game for player_id, game, _side in rows}
    side_ids = [side_id for *_, side_id in rows if side_id]
    news = _news(side_ids, look.now - NEWS_FOR) if side_ids else {}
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


def _news(side_ids: list[str], since: datetime) -> dict[str, dict[str, str]]:
    sides = Side.objects.filter(id__in=side_ids, match__finished_at__gte=since)
    columns = {
        "id": "match",
        "game": "match__game",
        "name": "player__name",
        "is_bot": "player__is_bot",
        "result": "result",
    }
    return {
        player_id: dict(zip(columns, values, strict=True))
        for player_id, *values in sides.values_list("match__recording__player", *columns.values())
    }
