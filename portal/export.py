"""All that the site holds about a player, as one JSON document."""

from games.access import visibility
from games.access.visibility import Sight, Viewer
from games.play import snapshots
from games.play.verification import logs_of
from leaderboard.models import League
from players.api import private
from players.models import Player

BATCH = 200


def games_of(player: Player) -> list[dict[str, object]]:
    """Each with its log, and with its seed where the player may see it."""
    ids, games = list(player.attempts.order_by("started_at").values_list("id", flat=True)), []
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        loaded, logs = snapshots.load(batch), logs_of(batch)
        for snapshot in filter(None, map(loaded.get, batch)):
            sight = visibility.sight(Viewer(player.id), snapshot) & Sight.SEED
            log = [{"entry": text, "milliseconds": time} for _, text, time in logs[snapshot.row.id]]
            games.append(visibility.shown(snapshot, sight) | {"log": log})
    return games


def everything(player: Player) -> dict[str, object]:
    return {
        "player": private(player) | {"joined_at": player.joined_at, "last_login": player.last_login},
        "tokens": list(player.tokens.values("name", "created_at")),
        "leagues": list(League.objects.filter(memberships__player=player).values("id", "name", "games")),
        "races": list(player.seats.values_list("race", flat=True)),
        "results": list(player.results.values("attempt", "board", "suspicion", "strike_reason")),
        "ratings": list(player.ratings.order_by("date").values("game", "date", "mu", "sigma")),
        "games": games_of(player),
    }
