"""A few threads for each kind of request, so that a crowd of readers holds up no game.

Python runs one thread at a time, so more of them would serve no more pages. They would only share the
interpreter among more rivals of the thread that commits moves.
"""

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

Value = TypeVar("Value")

# What a game that has begun needs, what probes ask, and the parts of a page, which no browser asks for again.
OF_GAMES = re.compile(
    r"/api/v1/attempts/(?!offline$)\w+(/moves|/pause)?|/tournaments/\w+/rounds/\d+/table"
    r"|/games/\w+(/result)?|/healthz|/metrics|/translations/.*|/manifest\..*"
)
OF_SEEKS = re.compile(r"/api/v1/matches|(/api/v1)?/matches/\w+")


class Busy(Exception):
    pass


class Lane:
    def __init__(self, name: str, threads: int, *, patience: float) -> None:
        self.executor = ThreadPoolExecutor(threads, name)
        self.free = asyncio.Semaphore(threads)
        self.patience = patience
        self.waiting_since: deque[float] = deque()

    async def admit(self, work: Callable[[], Value]) -> Value:
        """Raises Busy before any of the work is done: at once if the queue is slow, or when it proves so."""
        now = time.monotonic()
        if self.waiting_since and now - self.waiting_since[0] > self.patience:
            raise Busy
        self.waiting_since.append(now)
        try:
            async with asyncio.timeout(3 * self.patience):
                await self.free.acquire()
        except TimeoutError:
            raise Busy from None
        finally:
            self.waiting_since.remove(now)
        return await self._run_and_release(work)

    async def go_on(self, work: Callable[[], Value]) -> Value:
        """For the next part of a reply that has begun, which cannot be refused."""
        await self.free.acquire()
        return await self._run_and_release(work)

    async def _run_and_release(self, work: Callable[[], Value]) -> Value:
        try:
            return await asyncio.get_running_loop().run_in_executor(self.executor, work)
        finally:
            self.free.release()


# Those that write, or ask for a hint or a deal, spend most of their time waiting.
playing = Lane("playing", 5, patience=5)
writing = Lane("writing", 4, patience=2)
starting = Lane("starting", 2, patience=2)
# Seeks share a queue with their pages, so a crowd is paired first and then shown whom it got.
seeking = Lane("seeking", 2, patience=5)
# A database in another process leaves the interpreter free while it works.
reading = Lane("reading", 2 if connection.vendor == "sqlite" else 4, patience=1)


def lane_for(method: str, path: str) -> Lane:
    if OF_GAMES.fullmatch(path):
        return playing
    if OF_SEEKS.fullmatch(path):
        return seeking
    if method in ("GET", "HEAD"):
        return reading
    return starting if path in ("/api/v1/players", "/api/v1/attempts") else writing
