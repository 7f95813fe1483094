"""One hub in each web process knows who watches what, and hands each of them the newest view."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Protocol

from games.access import visibility
from games.access.visibility import Viewer
from games.live import notifications, topics
from games.live.audience import audience
from games.live.batching import BatchTask
from games.live.failures import log_failure
from games.live.notifications import News, Notice
from games.live.threads import readers
from games.live.topics import subscriptions
from games.play import presence, snapshots
from games.play.snapshots import Snapshot

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2
RETRY_SECONDS = 0.25
READ_AT_ONCE = 500


class Watcher(Protocol):
    attempt_id: str
    viewer: Viewer
    is_thumbnail: bool

    async def show(self, snapshot: Snapshot) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.newest: dict[str, Snapshot] = {}
        self.watchers: dict[str, set[Watcher]] = {}
        # Those who will see more once their own game is over, by deal and player.
        self.held_back: defaultdict[tuple[int, str], set[Watcher]] = defaultdict(set)
        self.to_show: set[str] = set()
        self.to_read: set[str] = set()
        self.to_notify: list[Notice] = []
        self.to_announce: set[str] = set()
        self.showing, self.reading, self.notifying = (
            BatchTask(self._show),
            BatchTask(self._read),
            BatchTask(self._notify),
        )
        self.behind: set[Watcher] = set()
        self.sweeping, self.retrying = BatchTask(self._sweep), BatchTask(self._retry)
        self.tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        if self.tasks:
            return
        loop = asyncio.get_running_loop()
        notifications.publish_locally = lambda changed, announced: loop.call_soon_threadsafe(
            self._committed, changed, announced
        )
        batch_tasks = (self.showing, self.reading, self.notifying, self.sweeping, self.retrying)
        self.tasks = [asyncio.create_task(batch_task.run()) for batch_task in batch_tasks]
        self.tasks.append(asyncio.create_task(notifications.listen(self._heard)))
        self.sweeping.wanted.set()

    def join(self, watcher: Watcher, snapshot: Snapshot) -> None:
        row = snapshot.row
        if row.id not in self.watchers:
            self.watchers[row.id], self.newest[row.id] = set(), snapshot
            self._notified([Notice(row.id, None)])  # A move may have landed since the snapshot was read.
        self.watchers[row.id].add(watcher)
        player_id = watcher.viewer.player_id
        if snapshot.sealed and player_id and player_id != row.player_id and not watcher.viewer.past_spoilers:
            self.held_back[row.deal_id, player_id].add(watcher)
        self._take(snapshot)

    def come_back_to(self, watcher: Watcher) -> None:
        """Nothing is queued for a watcher who is slow to read. It gets the newest view later."""
        self.behind.add(watcher)
        self.retrying.wanted.set()

    def leave(self, watcher: Watcher) -> None:
        if watcher not in self.watchers.get(watcher.attempt_id, ()):
            return
        self.behind.discard(watcher)
        key = (self.newest[watcher.attempt_id].row.deal_id, watcher.viewer.player_id or "")
        self.held_back[key].discard(watcher)
        if not self.held_back[key]:
            del self.held_back[key]
        self.watchers[watcher.attempt_id].remove(watcher)
        if not self.watchers[watcher.attempt_id]:
            del self.watchers[watcher.attempt_id], self.newest[watcher.attempt_id]

    def _committed(self, changed: list[Snapshot], announced: Collection[str]) -> None:
        for snapshot in changed:
            self._take(snapshot)
            self.to_notify.append(notice := notifications.notice_for(snapshot))
            self._release(notice.finished)
        subscriptions.changed(announced)
        self.to_announce.update(announced)
        self.notifying.wanted.set()

    def _heard(self, process: str, news: News) -> None:
        self._notified(news.notices)
        subscriptions.changed(news.topics)
        if news.watchers is not None:
            self._counted(process, news.watchers)

    def _counted(self, process: str, watchers: dict[str, int]) -> None:
        if audience.note(process, watchers):
            subscriptions.changed([topics.PLAY])

    def _notified(self, notices: Iterable[Notice]) -> None:
        for notice in notices:
            self._release(notice.finished)
            if notice.attempt_id in self.watchers:
                self.to_read.add(notice.attempt_id)
                self.reading.wanted.set()

    def _take(self, snapshot: Snapshot) -> None:
        known = self.newest.get(snapshot.row.id)
        if (
            known
            and snapshot.row.seq >= known.row.seq
            and (snapshot.row, snapshot.sealed) != (known.row, known.sealed)
        ):
            self.newest[snapshot.row.id] = snapshot
            self._changed(snapshot.row.id)

    def _release(self, finished: tuple[int, str] | None) -> None:
        for watcher in self.held_back.pop(finished, ()) if finished else ():
            watcher.viewer = watcher.viewer._replace(past_spoilers=True)
            self._changed(watcher.attempt_id)

    def _changed(self, attempt_id: str) -> None:
        self.to_show.add(attempt_id)
        self.showing.wanted.set()

    async def _show(self) -> None:
        changed, self.to_show = self.to_show, set()
        for attempt_id in changed:
            if snapshot := self.newest.get(attempt_id):
                try:
                    for watcher in tuple(self.watchers[attempt_id]):
                        await watcher.show(snapshot)
                except Exception as error:  # The other games of this round are still due.
                    log_failure(logger, f"Attempt {attempt_id} could not be shown.", error)

    async def _retry(self) -> None:
        await asyncio.sleep(RETRY_SECONDS)
        for watcher in tuple(self.behind):
            self.behind.discard(watcher)
            if snapshot := self.newest.get(watcher.attempt_id):
                await watcher.show(snapshot)

    async def _read(self) -> None:
        ids, self.to_read = list(self.to_read), set()
        await self._refresh(ids)

    async def _refresh(self, ids: list[str]) -> None:
        for start in range(0, len(ids), READ_AT_ONCE):
            for snapshot in (await readers.run(snapshots.load, ids[start : start + READ_AT_ONCE])).values():
                self._take(snapshot)

    async def _notify(self) -> None:
        news = News(self.to_notify, self.to_announce)
        self.to_notify, self.to_announce = [], set()
        await notifications.notify_others(news)

    def _racing(self) -> list[str]:
        """The games in a heat that their own players have open."""
        return [
            attempt_id
            for attempt_id, snapshot in self.newest.items()
            if presence.matters(snapshot)
            and any(each.viewer.player_id == snapshot.row.player_id for each in self.watchers[attempt_id])
        ]

    def _audience(self, attempt_id: str) -> int:
        """A player with several tabs is one watcher, and a thumbnail is none."""
        people = {
            each.viewer.player_id or each for each in self.watchers[attempt_id] if not each.is_thumbnail
        }
        return len(people - {self.newest[attempt_id].row.player_id})

    async def _sweep(self) -> None:
        """Finds what no notice told of: the worker's doings without Redis, an outage, a deal that closed."""
        self.sweeping.wanted.set()
        await asyncio.sleep(SWEEP_SECONDS)
        counts = {attempt_id: count for attempt_id in self.watchers if (count := self._audience(attempt_id))}
        self._counted(notifications.THIS_PROCESS, counts)
        await self._refresh(list(self.watchers))
        await notifications.notify_others(News(watchers=counts))
        if racing := self._racing():
            await readers.run(presence.note, racing, presence.SOCKET_GAP)
        waiting = list(self.held_back)
        for start in range(0, len(waiting), READ_AT_ONCE):
            deal_ids, player_ids = zip(*waiting[start : start + READ_AT_ONCE], strict=True)
            for finished in await readers.run(visibility.who_has_finished, set(deal_ids), player_ids):
                self._release(finished)


hub = Hub()
