import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NoReturn

from games.live.failures import log_failure
from games.live.threads import UNAVAILABLE

logger = logging.getLogger(__name__)


class BatchTask:
    """Work that runs when there is some, one round at a time, so that a burst becomes one batch."""

    def __init__(self, one_round: Callable[[], Awaitable[None]]) -> None:
        self.one_round = one_round
        self.wanted = asyncio.Event()

    async def run(self) -> NoReturn:
        while True:
            await self.wanted.wait()
            self.wanted.clear()
            try:
                await self.one_round()
            except UNAVAILABLE as error:
                logger.warning("Watchers have to wait for the database: %s", error)
            except Exception as error:
                log_failure(logger, "A live update failed.", error)
