"""`/ws/v1/races/{id}`: the race, on connecting and after each change."""

import time
from weakref import WeakValueDictionary

from django.http import Http404, HttpRequest

from games.contests import races, standings
from games.live.consumer import Socket, encode, identify
from games.live.feed import Feed
from games.live.threads import readers

SECONDS_BETWEEN_TENDINGS = 3


def race_frame(race_id: str) -> str:
    try:
        return encode({"type": "race"} | standings.shown(race_id))
    except Http404:
        return ""


class RaceFeed(Feed):
    def __init__(self, race_id: str) -> None:
        super().__init__()
        self.race_id = race_id

    def begin(self) -> None:
        self.frame, self.tended = "", 0.0

    def news(self) -> list[str]:
        if time.monotonic() > self.tended + SECONDS_BETWEEN_TENDINGS:
            self.tended = time.monotonic()
            sockets = (socket for socket in tuple(self.sockets) if isinstance(socket, RaceConsumer))
            races.tend(self.race_id, [socket.player_id for socket in sockets])
        former, self.frame = self.frame, race_frame(self.race_id)
        return [self.frame] if self.frame not in ("", former) else []


feeds: WeakValueDictionary[str, RaceFeed] = WeakValueDictionary()


class RaceConsumer(Socket):
    async def admit(self, request: HttpRequest, **route: str) -> bool:
        player, self.first_frame = await readers.run(lambda: (identify(request), race_frame(route["id"])))
        self.player_id = player.id if player else ""
        self.feed = feeds.setdefault(route["id"], RaceFeed(route["id"]))
        return bool(self.first_frame)

    async def opened(self) -> None:
        await self.send_text(self.first_frame)
        self.feed.frame = ""  # What changed during the handshake is sent at the next look.
        self.feed.join(self)

    def closed(self) -> None:
        self.feed.sockets.discard(self)
