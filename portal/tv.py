"""What the live page shows: the best game that this viewer may see, or else a replay."""

from datetime import timedelta
from functools import cache
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Schema
from pydantic import Field

from games.access import visibility
from games.access.attempts import access_to
from games.access.visibility import Sight
from games.deals import dailies
from games.models import in_game_order
from games.play import in_progress, snapshots
from games.rules.game import deal, play, steps
from games.rules.hints import simple_hint
from games.rules.record import write_record
from games.rules.registry import GAMES, rules_for
from games.rules.view import view
from games.templatetags.game_tags import game_title
from games.web import schemas
from leaderboard.daily.standings import Table
from players.api import PublicPlayer
from players.identity import visitor
from players.models import Player
from portal import former

router = Router(tags=["Games"], exclude_unset=True)

STILL_AFTER = timedelta(seconds=45)
WORTH_A_REPLAY = 10
DEMONSTRATED_SEEDS = ("vinter-2", "vinter-3", "vinter-4", "vinter-5")
LONGEST_DEMONSTRATION, SLOWEST_START = 400, 25


class Replay(Schema):
    attempt: str | None = Field(description="Null for a bot's demonstration, until a daily has a winner.")
    player: PublicPlayer | None
    date: str | None
    record: schemas.Record


class Channel(Schema):
    live: schemas.Attempt | None
    replay: Replay | None = Field(description="Only when nothing is live.")


def best_live(viewer: Player | None, followed: str, current: str) -> dict[str, object] | None:
    if followed:
        moving = in_progress.on_show().filter(player=former.active_player(followed))[:1]
    else:
        moving = in_progress.outside_rounds().filter(changed_at__gt=timezone.now() - STILL_AFTER)[:200]
    games = list(snapshots.load([attempt.id for attempt in moving]).values())
    sights = zip(games, map(visibility.sight, visibility.viewers_of(viewer, games), games), strict=True)
    watchable = [(game, sight) for game, sight in sights if followed or Sight.CARDS in sight]

    def appeal(candidate: tuple[snapshots.Snapshot, Sight]) -> tuple[bool, bool, bool, bool, float]:
        row, game = candidate[0].row, candidate[0].game
        return row.id == current, game.seq > 0, not row.is_bot, row.ranked, game.placed / game.rules.goal

    return visibility.shown(*max(watchable, key=appeal)) if watchable else None


def worth_replaying() -> list[str]:
    """The winners of the latest closed dailies."""
    closed = dailies.closed().order_by("-date", in_game_order())
    tops = [
        each.result
        for daily in closed[: 2 * len(dailies.games())]
        for each in Table(daily).page(size=1).standings
    ]
    return [top.attempt_id for top in tops if top.attempt.moves >= WORTH_A_REPLAY]


def next_in_turn(ids: list[str], last: str) -> str | None:
    return ids[(ids.index(last) + 1) % len(ids) if last in ids else 0] if ids else None


def replay_of(request: HttpRequest, attempt_id: str | None) -> dict[str, Any]:
    if attempt_id is None:
        return {"attempt": None, "player": None, "date": None, "record": demonstration()}
    access = access_to(request, attempt_id)
    attempt = access.attempt()
    return {
        "attempt": attempt["id"],
        "player": attempt["player"],
        "date": attempt["date"],
        "record": access.record(),
    }


def with_steps(replay: dict[str, Any]) -> dict[str, Any]:
    record = replay["record"]
    start = deal(rules_for(record["game"], record["options"]), record["seed"])
    shown = [view(step) for step in steps(start, record["moves"])]
    return replay | {"title": game_title(record["game"]), "steps": shown}


def demonstration() -> dict[str, object]:
    """In the first of the site's games that the simple hint can win, or else in any."""
    return next(filter(None, map(hinted_win, (*dailies.games(), *GAMES))))


@cache
def hinted_win(name: str) -> dict[str, object] | None:
    """On one of a few seeds. Hints take time, so a game in which they place nothing early is given up."""
    for seed in DEMONSTRATED_SEEDS:
        game, log = deal(rules_for(name), seed), list[str]()
        while not game.is_over and len(log) < LONGEST_DEMONSTRATION and (move := simple_hint(game)):
            game = play(game, move)
            log.append(move)
            if len(log) == SLOWEST_START and not game.placed:
                return None
        if game.is_won:
            return write_record(game, log)
    return None


@router.get("/tv", response=Channel)
def get_tv(request: HttpRequest, follow: str = "", current: str = "") -> object:
    """Something to watch. `follow` is a player's id. The `current` attempt stays on while it moves."""
    live = best_live(visitor(request), follow, current)
    replay = None if live else replay_of(request, next_in_turn(worth_replaying(), current))
    return {"live": live, "replay": replay}
