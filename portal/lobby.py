"""`/ws/v1/lobby`: the games being played, and results as they are ranked. It is the same for everyone."""

from datetime import datetime, timedelta

from django.http import HttpRequest
from django.utils import timezone

from games.access import visibility
from games.live.audience import audience
from games.live.consumer import Socket, encode
from games.live.feed import Feed
from games.live.threads import readers
from games.play import in_progress
from leaderboard.daily.standings import Standing, Table
from leaderboard.models import Board, Result

MOST_GAMES = 48
MOST_RESULTS = 40
# A result is stamped before its commit, so each look reaches this far behind the last.
OVERLAP = timedelta(seconds=5)


def games_frame() -> str:
    playing = sorted(in_progress.in_play()[:MOST_GAMES], key=lambda attempt: attempt.started_at)
    games = [visibility.progress(attempt) | {"watchers": audience.of(attempt.id)} for attempt in playing]
    return encode({"type": "games", "games": games})


def result_frame(result: Result) -> str:
    entry = Standing(Table(result.deal, result.board).rank(result), result).entry()
    return encode({"type": "result", "game": result.deal.game, "date": str(result.deal.date), **entry})


class Lobby(Feed):
    games = ""

    def begin(self) -> None:
        self.games, self.opened_at = "", timezone.now()
        self.told: dict[str, datetime] = {}

    def news(self) -> list[str]:
        since = max(self.opened_at, timezone.now() - OVERLAP)
        self.told = {attempt_id: at for attempt_id, at in self.told.items() if at >= since}
        recent = (
            Result.objects.filter(ranked_at__gte=since)
            .exclude(board=Board.STRUCK)
            .exclude(attempt_id__in=self.told)
        )
        results = list(
            recent.select_related("attempt", "deal", "player").order_by("ranked_at")[:MOST_RESULTS]
        )
        frames = [result_frame(result) for result in results]
        if (games := games_frame()) != self.games:
            frames.append(games)
        self.games = games
        self.told |= {result.attempt_id: result.ranked_at for result in results}
        return frames


lobby = Lobby()


class LobbyConsumer(Socket):
    async def admit(self, request: HttpRequest, **route: str) -> bool:
        self.first_frame = (lobby.sockets and lobby.games) or await readers.run(games_frame)
        return True

    async def opened(self) -> None:
        lobby.join(self)
        await self.send_text(self.first_frame)

    def closed(self) -> None:
        lobby.sockets.discard(self)
