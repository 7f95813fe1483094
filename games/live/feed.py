"""News that is the same for all who listen, read from the database at a steady pace however many they are."""

import asyncio
import logging
from abc import ABC, abstractmethod

from games.live.consumer import Socket
from games.live.threads import UNAVAILABLE, readers

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 0.4


class Feed(ABC):
    def __init__(self) -> None:
        self.sockets: set[Socket] = set()
        self.task: asyncio.Task[None] | None = None

    def join(self, socket: Socket) -> None:
        self.sockets.add(socket)
        if self.task is None or self.task.done():
            self.begin()
            self.task = asyncio.create_task(self._run())

    @abstractmethod
    def begin(self) -> None:
        """Called when the first listener comes."""

    @abstractmethod
    def news(self) -> list[str]:
        """The frames to send now. It runs on a database thread."""

    async def _run(self) -> None:
        while self.sockets:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            try:
                frames = await readers.run(self.news)
            except UNAVAILABLE as error:
                logger.warning("A feed has to wait for the database: %s", error)
                continue
            except Exception:
                logger.exception("A feed failed.")
                continue
            for socket in tuple(self.sockets):
                for frame in frames:
                    await socket.send_text(frame)
