"""Feeds and their consumers, on a feed that counts its readings and sockets that the test holds."""

import asyncio
import functools
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import OperationalError, transaction
from django.http import Http404
from django.utils import timezone

from games.live import feed, notifications, topics
from games.live.consumer import SERVER_ERROR, TRANSPORT
from games.live.feed import Feed, FeedConsumer, Reading
from games.live.topics import subscriptions
from kabal_site import sockets


class Source:
    def __init__(self):
        self.text, self.events, self.due, self.error, self.readings = "first", [], None, None, 0

    def change(self, text):
        self.text = text
        subscriptions.changed(["news"])


class Counted(Feed):
    pause = 0.01

    def __init__(self, source):
        super().__init__(source)
        self.source = source

    def read(self, player_ids):
        source = self.source
        source.readings += 1
        if error := source.error:
            source.error = None
            raise error
        events, source.events = source.events, []
        return Reading(source.text, ["news"], source.due, events)


class Listener(FeedConsumer):
    async def connect(self):
        await self.follow(Counted(self.scope["source"]))


class Client:
    """Stands where `kabal serve` does, so that a test can say how much is unsent."""

    def __init__(self):
        self.incoming, self.frames, self.answers, self.backlog = (*(asyncio.Queue() for _ in range(3)), 0)
        self.receive, self.put = self.incoming.get, self.frames.put_nowait

    def unsent(self):
        return self.backlog

    async def frame(self):
        return await asyncio.wait_for(self.frames.get(), 5)


@asynccontextmanager
async def connected(source, count=1):
    clients, tasks = [Client() for _ in range(count)], []
    for client in clients:
        scope = {"path": "/", "headers": [], "source": source, "extensions": {TRANSPORT: client}}
        client.incoming.put_nowait({"type": "websocket.connect"})
        tasks.append(asyncio.create_task(Listener.as_asgi()(scope, None, client.answers.put)))
    for client in clients:
        client.answer = await client.answers.get()
    await settle()
    source.readings = 0
    yield clients
    for client in clients:
        client.incoming.put_nowait({"type": "websocket.disconnect", "code": 1000})
    await asyncio.gather(*tasks)


async def settle():
    """Returns when no feed is reading, or has a reading waiting."""
    while True:
        await asyncio.sleep(5 * Counted.pause)
        if not any(each.turn.locked() or each.updating.wanted.is_set() for each in feed.running.values()):
            return


def in_a_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        # A thread of its own, since the browser tests leave a loop running in this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


@pytest.fixture
def source(settings):
    settings.RATE_LIMITS = False
    return Source()


def test_every_socket_is_served_by_a_channels_consumer():
    for route in sockets.routes:
        assert issubclass(route.callback.consumer_class, AsyncWebsocketConsumer)


@in_a_loop
async def test_a_burst_is_one_reading_for_all_listeners(source):
    async with connected(source, 20) as clients:
        for number in range(100):
            source.change(f"change {number}")
        for client in clients:
            assert [await client.frame(), await client.frame()] == ["first", "change 99"]
        await settle()
        assert source.readings == 1


@in_a_loop
async def test_nothing_is_read_while_only_other_topics_change(source):
    async with connected(source):
        subscriptions.changed(["other"])
        await asyncio.sleep(1)
        assert source.readings == 0


@in_a_loop
async def test_the_same_frame_is_not_sent_again(source):
    async with connected(source) as [client]:
        source.change("first")
        await settle()
        assert client.frames.qsize() == 1


@in_a_loop
async def test_a_slow_reader_gets_every_event_and_only_the_newest_state(source):
    async with connected(source) as [client]:
        await client.frame()
        client.backlog = 10_000
        for number in range(3):
            source.events = [f"event {number}"]
            source.change(f"state {number}")
            await settle()
        client.backlog = 0
        assert [await client.frame() for _ in range(4)] == ["event 0", "event 1", "event 2", "state 2"]


@in_a_loop
async def test_the_sweep_finds_a_change_that_nobody_announced(source, monkeypatch):
    monkeypatch.setattr(feed, "SWEEP_SECONDS", 0.3)
    async with connected(source) as [client]:
        await client.frame()
        source.text = "unannounced"
        assert await client.frame() == "unannounced"


@in_a_loop
async def test_a_feed_is_read_again_when_it_said_it_would_be_due(source):
    source.due = timezone.now() + timedelta(seconds=1)
    async with connected(source) as [client]:
        await client.frame()
        source.text, source.due = "later", None
        assert await client.frame() == "later"


@in_a_loop
async def test_a_change_is_shown_once_the_database_is_back(source):
    async with connected(source) as [client]:
        await client.frame()
        source.error = OperationalError()
        source.change("second")
        assert await client.frame() == "second"


@in_a_loop
async def test_a_newcomer_starts_from_what_is_so_now(source):
    async with connected(source):
        source.text = "unannounced"
        async with connected(source) as [newcomer]:
            assert await newcomer.frame() == "unannounced"


@pytest.mark.parametrize("error", [None, Http404()], ids=["leaves", "is refused"])
@in_a_loop
async def test_nothing_is_kept_after_the_last_listener(source, error):
    source.error = error
    async with connected(source) as [client]:
        assert client.answer["type"] == ("websocket.close" if error else "websocket.accept")
    await settle()
    assert feed.running == {}
    assert subscriptions.followers == {}
    assert asyncio.all_tasks() == {asyncio.current_task()}


@in_a_loop
async def test_a_consumer_that_fails_closes_and_logs_no_text_of_the_error(source, caplog):
    source.error = KeyError("".join(("Q", "H")))
    async with connected(source) as [client]:
        assert client.answer == {"type": "websocket.close", "code": SERVER_ERROR}
    assert "KeyError" in caplog.text
    assert "QH" not in caplog.text


@pytest.mark.django_db(transaction=True)
def test_a_transactions_topics_go_in_one_message_after_its_commit(monkeypatch):
    messages = []
    topics.unsent.topics.clear()  # Earlier tests were rolled back.
    monkeypatch.setattr(notifications, "publish_locally", lambda _, announced: messages.append(announced))
    with transaction.atomic():
        for topic in ("first", "second", "first"):
            topics.announce(topic)
        assert messages == []
    assert messages == [{"first", "second"}]
