"""`/ws/v1/lobby`: the games being played, and results as they are ranked. It is the same for everyone."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from games.access import visibility
from games.live import topics
from games.live.audience import audience
from games.live.consumer import encode
from games.live.feed import SWEEP_SECONDS, Feed, FeedConsumer, Reading
from games.models import Attempt
from games.play import in_progress
from leaderboard.daily.standings import Standing, Table
from leaderboard.models import Board, Result

MOST_GAMES = 48
MOST_RESULTS = 40
# A result is stamped before its commit, so each reading reaches this far behind the last.
OVERLAP = timedelta(seconds=5)
# When a large daily closes, results come faster than they can be told. Those this old are passed over.
OLD_NEWS = OVERLAP + timedelta(seconds=SWEEP_SECONDS)


def games_frame(attempts: list[Attempt]) -> str:
    playing = sorted(attempts, key=lambda attempt: attempt.started_at)
    games = [visibility.progress(attempt) | {"watchers": audience.of(attempt.id)} for attempt in playing]
    return encode({"type": "games", "games": games})


def result_frame(result: Result) -> str:
    entry = Standing(Table(result.deal, result.board).rank(result), result).entry()
    return encode({"type": "result", "game": result.deal.game, "date": str(result.deal.date), **entry})


class Lobby(Feed):
    pause = 0.4
    reads_for_newcomers = False

    def __init__(self) -> None:
        super().__init__()
        self.since = timezone.now()
        self.told: dict[str, datetime] = {}

    def read(self, player_ids: Collection[str]) -> Reading:
        now = timezone.now()
        since = max(self.since, now - OLD_NEWS)
        told = {attempt_id: at for attempt_id, at in self.told.items() if at >= since}
        untold = (
            Result.objects.filter(ranked_at__gte=since).exclude(board=Board.STRUCK).exclude(attempt__in=told)
        )
        results = list(
            untold.select_related("attempt", "deal", "player").order_by("ranked_at")[:MOST_RESULTS]
        )
        playing = list(in_progress.outside_rounds()[:MOST_GAMES])
        has_more = len(results) == MOST_RESULTS
        first_idle = min((attempt.changed_at + in_progress.IDLE_AFTER for attempt in playing), default=None)
        reading = Reading(
            games_frame(playing),
            [topics.PLAY],
            due=now if has_more else first_idle,
            events=[result_frame(result) for result in results],
        )
        self.since = since if has_more else max(since, now - OVERLAP)
        self.told = told | {result.attempt_id: result.ranked_at for result in results}
        return reading


class LobbyConsumer(FeedConsumer):
    async def connect(self) -> None:
        await self.follow(Lobby())
