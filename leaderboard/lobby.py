"""`/ws/v1/lobby`: the games being played, and results as they are ranked. It is the same for everyone."""

import asyncio
import logging
from datetime import datetime, timedelta

from django.http import HttpRequest
from django.utils import timezone

from games import lists, visibility
from games.live.socket import Socket, encode
from games.live.threads import UNAVAILABLE, readers
from leaderboard.models import Result
from leaderboard.standings import Standing, Table

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 0.5
MOST_GAMES = 48
MOST_RESULTS = 50
# A result is stamped before its commit, so each look reaches this far behind the last.
OVERLAP = timedelta(seconds=5)


def games_frame() -> str:
    playing = sorted(lists.in_play()[:MOST_GAMES], key=lambda attempt: attempt.started_at)
    return encode({"type": "games", "games": [visibility.progress(attempt) for attempt in playing]})


def result_frame(result: Result) -> str:
    entry = Standing(Table(result.deal, result.board).rank(result), result).entry()
    return encode({"type": "result", "game": result.deal.game, "date": str(result.deal.date), **entry})


class Lobby:
    """Reads the database twice a second while anyone listens, however many do and however busy the site."""

    def __init__(self) -> None:
        self.sockets: set[Socket] = set()
        self.games = ""
        self.told: dict[str, datetime] = {}
        self.task: asyncio.Task[None] | None = None

    def join(self, socket: Socket) -> None:
        self.sockets.add(socket)
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self._run(timezone.now()))

    async def _run(self, opened_at: datetime) -> None:
        while self.sockets:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            try:
                frames = await readers.run(self._news, max(opened_at, timezone.now() - OVERLAP))
            except UNAVAILABLE as error:
                logger.warning("The lobby has to wait for the database: %s", error)
                continue
            for socket in tuple(self.sockets):
                for frame in frames:
                    await socket.send_text(frame)
        self.games = ""

    def _news(self, since: datetime) -> list[str]:
        self.told = {attempt_id: at for attempt_id, at in self.told.items() if at >= since}
        recent = Result.objects.filter(ranked_at__gte=since).exclude(attempt_id__in=self.told)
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


class LobbySocket(Socket):
    async def admit(self, request: HttpRequest, **route: str) -> bool:
        self.first_frame = lobby.games or await readers.run(games_frame)
        return True

    async def opened(self) -> None:
        lobby.join(self)
        await self.send_text(self.first_frame)

    def closed(self) -> None:
        lobby.sockets.discard(self)
