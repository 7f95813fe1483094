"""All that the site holds about a player, as one JSON document that is made a part at a time.

No cursor stays open between two parts, as any thread may make the next.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import F, QuerySet
from ninja.responses import NinjaJSONEncoder

from games.access import visibility
from games.access.visibility import Sight, Viewer
from games.models import Placing
from games.play import snapshots
from games.play.verification import logs_of
from leaderboard.models import League
from players.api import private
from players.models import Player

ROWS, GAMES, ENTRIES = 500, 50, 600  # In one part.


def is_short(player: Player) -> bool:
    lengths = list(player.attempts.values_list("seq", flat=True)[: GAMES + 1])
    return len(lengths) <= GAMES and sum(lengths) <= ENTRIES


def parts(player: Player) -> Iterator[str]:
    lists = {
        "tokens": _rows(player.tokens.values("name", "created_at")),
        "former_ids": _rows(player.former_ids.values_list("id", flat=True)),
        "leagues": _rows(League.objects.filter(memberships__player=player).values("id", "name", "games")),
        "seasons": _rows(
            player.season_places.values("season", "rank", "points", "days", "firsts", name=F("season__name"))
        ),
        "races": _rows(player.seats.values_list("race", flat=True)),
        "matches": _rows(
            player.sides.values(
                "match",
                "result",
                "rating_before",
                "rating_after",
                game=F("match__game"),
                opponent=F("match__opponent"),
            )
        ),
        "match_ratings": _rows(player.match_ratings.values("game", "rating", "deviation")),
        "tournaments": _rows(player.entrants.values("tournament", "state", name=F("tournament__name"))),
        "tournaments_hosted": _rows(player.tournaments.values("id", "name")),
        "rounds": _rows(
            Placing.objects.filter(entrant__player=player).values(
                "rank", "points", "milliseconds", tournament=F("round__tournament"), number=F("round__number")
            )
        ),
        "results": _rows(player.results.values("attempt", "board", "suspicion", "strike_reason")),
        "ratings": _rows(player.ratings.order_by("date", "id").values("game", "date", "mu", "sigma")),
        "games": (_games(player, ids) for ids in _attempt_ids(player)),
    }
    about = private(player) | {"joined_at": player.joined_at, "last_login": player.last_login}
    yield f'{{"player": {_json(about)}'
    for name, batches in lists.items():
        yield f', "{name}": ['
        yield from _items(batches)
        yield "]"
    yield "}"


def _json(value: object) -> str:
    return json.dumps(value, cls=NinjaJSONEncoder)


def _items(batches: Iterable[list[Any]]) -> Iterator[str]:
    for index, batch in enumerate(filter(None, batches)):
        yield (", " if index else "") + _json(batch)[1:-1]


def _rows(rows: QuerySet[Any, Any]) -> Iterator[list[Any]]:
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), ROWS):
        yield list(rows.filter(pk__in=ids[start : start + ROWS]))


def _attempt_ids(player: Player) -> Iterator[list[str]]:
    ids, entries = list[str](), 0
    for attempt_id, length in list(player.attempts.order_by("started_at").values_list("id", "seq")):
        ids.append(attempt_id)
        entries += length
        if len(ids) >= GAMES or entries >= ENTRIES:
            yield ids
            ids, entries = [], 0
    if ids:
        yield ids


def _games(player: Player, ids: list[str]) -> list[dict[str, object]]:
    """Each with its log, and with its seed where the player may see it."""
    loaded, logs, games = snapshots.load(ids, keep=False), logs_of(ids), []
    for snapshot in filter(None, map(loaded.get, ids)):
        sight = visibility.sight(Viewer(player.id), snapshot) & Sight.SEED
        log = [{"entry": text, "milliseconds": time} for _, text, time in logs[snapshot.row.id]]
        games.append(visibility.shown(snapshot, sight) | {"log": log})
    return games
