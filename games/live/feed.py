"""Keeps something fresh for all who have it open: read once for each change, however many they are."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.http import Http404
from django.utils import timezone

from games.live.batching import BatchTask
from games.live.consumer import Consumer
from games.live.threads import readers
from games.live.topics import subscriptions

SWEEP_SECONDS = 10
SECONDS_AFTER_FAILURE = 1
SECONDS_FOR_SLOW_READERS = 0.25


class Reading(NamedTuple):
    frame: str  # The whole state, encoded. A slow reader skips to the newest.
    topics: Collection[str]  # What outdates it.
    due: datetime | None = None  # When the clock outdates it, if nothing else has.
    events: Sequence[str] = ()  # Frames that go before it, once, to everyone who is listening.
    personal: Callable[[str], str] | None = None  # A player's own frame, by their id. It must not block.


class Feed(ABC):
    """It lives while it has listeners, and between changes it reads only at the slow sweep."""

    # The least time between readings. Changes that come meanwhile share the next.
    pause = 0.2
    # The least time between any two readings. A newcomer waits for it, so a stream of them costs no more.
    gap = 0.0
    # Whether a newcomer's first frame is sure to hold all that was committed before they came.
    reads_for_newcomers = True

    def __init__(self, key: Hashable = None) -> None:
        """Feeds of one class and key show the same, so a process runs only one of them."""
        self.key = type(self), key
        self.frame = ""
        self.personal: Callable[[str], str] | None = None
        self.listeners: set[FeedConsumer] = set()
        self.updating, self.retrying = BatchTask(self._update), BatchTask(self._retry)
        self.outdate = self.updating.wanted.set
        self.turn = asyncio.Lock()
        self.begun = self.done = 0
        self.not_before = 0.0
        self.tasks: list[asyncio.Task[None]] = []
        self.timer: asyncio.TimerHandle | None = None

    @abstractmethod
    def read(self, player_ids: Collection[str]) -> Reading:
        """Runs on a database thread, never twice at once. The players are those listening in this process."""

    def join(self, listener: "FeedConsumer") -> "Feed":
        feed = running.setdefault(self.key, self)
        if not feed.listeners:
            feed.tasks = [asyncio.create_task(each.run()) for each in (feed.updating, feed.retrying)]
        feed.listeners.add(listener)
        return feed

    def leave(self, listener: "FeedConsumer") -> None:
        self.listeners.remove(listener)
        if not self.listeners:
            del running[self.key]
            subscriptions.follow(self.outdate, ())
            for work in (*self.tasks, self.timer):
                if work:
                    work.cancel()

    async def refresh(self) -> None:
        """Returns after a reading that began later than the call. Those who wait together share one."""
        asked = self.begun
        async with self.turn:
            if self.done > asked:
                return
            if (early := self.not_before - time.monotonic()) > 0:
                await asyncio.sleep(early)
            self.not_before = time.monotonic() + self.gap
            self.begun += 1
            player_ids = {each.player_id for each in self.listeners if each.player_id}
            try:
                reading = await readers.run(self.read, player_ids)
            except BaseException as error:
                self._outdate_in(SWEEP_SECONDS if isinstance(error, Http404) else SECONDS_AFTER_FAILURE)
                raise
            self.frame, self.personal, self.done = reading.frame, reading.personal, self.begun
            if subscriptions.follow(self.outdate, reading.topics):
                self.outdate()  # A topic that is new to us may have changed while we read.
            left = (reading.due - timezone.now()).total_seconds() if reading.due else SWEEP_SECONDS
            self._outdate_in(min(left, SWEEP_SECONDS))
            await self._show(reading.events)

    def _outdate_in(self, seconds: float) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = asyncio.get_running_loop().call_later(seconds, self.outdate)

    async def _update(self) -> None:
        try:
            await self.refresh()
        except Http404:
            pass  # What it showed is gone, and its listeners keep the last frame.
        finally:
            if self.listeners:
                await asyncio.sleep(self.pause)

    async def _show(self, events: Sequence[str] = ()) -> None:
        for listener in tuple(self.listeners):
            await listener.show(events)

    async def _retry(self) -> None:
        await asyncio.sleep(SECONDS_FOR_SLOW_READERS)
        await self._show()


running: dict[Hashable, Feed] = {}


class FeedConsumer(Consumer):
    """A socket that only listens. Its `connect` decides who may, and then calls `follow`."""

    feed: Feed | None = None
    player_id: str | None = None
    last_frame = ""
    is_open = False

    async def follow(self, feed: Feed) -> None:
        """Accepts the socket and sends the first frame, unless the feed's `read` refuses."""
        self.feed = feed.join(self)
        if self.feed.reads_for_newcomers or not self.feed.frame:
            await self.feed.refresh()
        await self.accept()
        self.is_open = True
        await self.show()

    async def show(self, events: Sequence[str] = ()) -> None:
        if not (self.feed and self.is_open):
            return
        for event in events:
            await self.send(event)
        personal = self.feed.personal
        frame = personal(self.player_id) if personal and self.player_id else self.feed.frame
        if frame == self.last_frame:
            return
        if self.is_behind:
            self.feed.retrying.wanted.set()
        else:
            self.last_frame = frame
            await self.send(self.last_frame)

    async def disconnect(self, code: int) -> None:
        if self.feed:
            self.feed.leave(self)


class PublicFeedConsumer(FeedConsumer):
    """For what anyone may follow, and whose feed wants to know which players do."""

    def wanted(self) -> Feed:
        raise NotImplementedError

    async def connect(self) -> None:
        player = await readers.run(self.identify, self.handshake())
        self.player_id = player.id if player else None
        await self.follow(self.wanted())
