"""`/ws/page/TOKEN?have=NAME.DIGEST,…`: the one socket of a page that stays fresh. It is no part of the API.

A tab finds the address in the page's `<meta name="fresh" content="/ws/page/TOKEN">`. It connects with its
cookie and our `Origin`, and lists in `have` the `data-part` and `data-digest` of each part that it holds.
It never speaks. It hears

    {"type": "parts", "parts": {NAME: [DIGEST, CONTENT], NAME: null}}

at once, with only the parts that differ, and then at each change, at most once a second. CONTENT is HTML,
or data for the page's script, and null is a part that is no more. The last frame of one who may not see
the page is `{"type": "shut", "detail": TEXT}`, and `{"type": "outdated"}` asks for the page to be loaded
again. A hidden tab closes its socket, and connects in the same way when it is shown.
"""

import asyncio
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.live.batching import BatchTask
from games.live.consumer import encode
from games.live.feed import Feed, FeedConsumer, Reading, running
from games.live.threads import readers
from games.live.topics import subscriptions
from portal.fresh import stamps
from portal.fresh.page import MAX_AGE, NOTHING, STRANGER, Look, Page, Parts

SECONDS_BETWEEN_STAMP_CHECKS = 2
MOST_PARTS = 100


class Shown(NamedTuple):
    shared: Parts
    personal: dict[str, Parts]  # It has an entry for everyone whom the reading was for.
    shut_out: set[str]


class PageFeed(Feed):
    pause = gap = 1

    def __init__(self, page: Page, language: str) -> None:
        super().__init__((page, language))
        self.page, self.language = page, language
        self.shown = Shown({}, {}, set())
        self.stamps: stamps.Stamps = {}
        self.moves: Collection[str] = ()
        self.moved_at = self.personal_at = timezone.now()
        self.personal_version: Hashable = None

    def read(self, player_ids: Collection[str]) -> Reading:
        viewers = {STRANGER, *player_ids}
        with translation.override(self.language):
            look = Look(self.page, self.moved_at)
            shared, version = dict(self.page.shared(look)), (look.version(look.topics), look.due)
            is_old = version != self.personal_version or look.now - self.personal_at > MAX_AGE
            known = {} if is_old or self.page.is_personal_moving else self.shown.personal
            unknown = viewers - known.keys()
            found = self.page.personal(look, unknown) if unknown else {}
            # Asked last, so that nothing that was written after someone's removal can reach them.
            shut_out = self.page.shut_out(viewers)
        personal = {viewer: known[viewer] if viewer in known else found.get(viewer, {}) for viewer in viewers}
        # Listeners tell quickly that the very same dictionary is no news.
        self.shown = Shown(self.shown.shared if shared == self.shown.shared else shared, personal, shut_out)
        if is_old:
            self.personal_version, self.personal_at = version, look.now
        self.stamps, self.moves = {topic: look.stamps[topic] for topic in look.topics}, look.moves
        return Reading("parts", look.topics, look.due)

    async def _show(self, events: Sequence[str] = ()) -> None:
        if self.listeners and subscriptions.follow(self._moved, self.moves):
            self._moved()  # A player who is new to us may have moved while we read.
        await super()._show(events)

    def _moved(self) -> None:
        self.moved_at = timezone.now()
        self.outdate()

    def leave(self, listener: FeedConsumer) -> None:
        super().leave(listener)
        if not self.listeners:
            subscriptions.follow(self._moved, ())


class StampWatch:
    """Finds the changes that this process was not told of, such as the worker's on a site without Redis.

    It costs one query for all the open pages there are.
    """

    def __init__(self) -> None:
        self.task: asyncio.Task[None] | None = None

    def start(self) -> None:
        if not self.task or self.task.done():
            self.checking = BatchTask(self._check)
            self.checking.wanted.set()
            self.task = asyncio.create_task(self.checking.run())

    async def _check(self) -> None:
        self.checking.wanted.set()
        await asyncio.sleep(SECONDS_BETWEEN_STAMP_CHECKS)
        if feeds := [feed for feed in running.values() if isinstance(feed, PageFeed)]:
            current = await readers.run(stamps.read, {topic for feed in feeds for topic in feed.stamps})
            for feed in feeds:
                if not feed.stamps.items() <= current.items():
                    feed.outdate()


stamp_watch = StampWatch()


class PageConsumer(FeedConsumer):
    feed: PageFeed | None = None
    sources: tuple[Parts, Parts] | None = None  # What it was last shown.

    async def connect(self) -> None:
        if (found := Page.at(self.url_argument("token"))) is None:
            await self.accept()
            await self._end({"type": "outdated"})
            return
        request = self.handshake()
        held = (each.partition(".") for each in request.GET.get("have", "").split(",")[:MOST_PARTS] if each)
        self.digests = {name: digest for name, _dot, digest in held}
        player = await readers.run(self.identify, request)
        self.player_id = player.id if player else None
        stamp_watch.start()
        await self.follow(PageFeed(*found))

    async def show(self, events: Sequence[str] = ()) -> None:
        if not (self.feed and self.is_open):
            return
        shown, viewer = self.feed.shown, self.player_id or STRANGER
        if viewer in shown.shut_out:
            with translation.override(self.feed.language):
                detail = _("This page is no longer open to you.")
            await self._end({"type": "shut", "detail": detail})
        elif self.is_behind:
            self.feed.retrying.wanted.set()
        elif (sources := (shown.shared, shown.personal[viewer])) != self.sources:
            is_first, self.sources = self.sources is None, sources
            changes = self._changes(sources[0] | sources[1])
            if changes or is_first:
                await self.send(f'{{"type":"parts","parts":{{{",".join(changes)}}}}}')

    def _changes(self, parts: Parts) -> list[str]:
        held, self.digests = self.digests, {name: content.digest for name, content in parts.items()}
        changed = [
            f'"{name}":{each.encoded}' for name, each in parts.items() if held.get(name) != each.digest
        ]
        gone = (name for name in held.keys() - parts.keys() if held[name] != NOTHING.digest)
        return changed + [f"{encode(name)}:null" for name in gone]

    async def _end(self, frame: dict[str, str]) -> None:
        self.is_open = False
        await self.send(encode(frame))
        await self.close()
