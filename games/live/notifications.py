"""Says which attempts and topics have changed. The database says how.

Other processes get only ids, through the channel layer, so no card or seed ever passes through
Redis. A lost notice costs a watcher a moment: the hub also reads what it watches now and then.
"""

import asyncio
import logging
from collections.abc import Callable, Collection
from typing import NamedTuple

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from redis import RedisError

from games.play.snapshots import Snapshot
from players.ids import new_id

logger = logging.getLogger(__name__)

GROUP = "attempts"
THIS_PROCESS = new_id()
PATIENCE = 1
TROUBLE = (RedisError, OSError, TimeoutError)


class Notice(NamedTuple):
    """`finished` is the deal and the player, if this ended a ranked attempt."""

    attempt_id: str
    finished: tuple[int, str] | None


def notice_for(snapshot: Snapshot) -> Notice:
    row = snapshot.row
    return Notice(row.id, (row.deal_id, row.player_id) if row.ranked and snapshot.game.is_over else None)


class News(NamedTuple):
    """What one process tells the others. `watchers` are its counts by attempt, which come with its sweep."""

    notices: Collection[Notice] = ()
    topics: Collection[str] = ()
    watchers: dict[str, int] | None = None


# Set by the hub in a web process. It takes the news from any thread, and passes it on.
publish_locally: Callable[[list[Snapshot], Collection[str]], object] | None = None


def publish(changed: list[Snapshot], topics: Collection[str]) -> None:
    if not (changed or topics):
        return
    if publish_locally:
        publish_locally(changed, topics)
    elif get_channel_layer():
        async_to_sync(notify_others)(News([notice_for(snapshot) for snapshot in changed], topics))


async def notify_others(news: News) -> None:
    if layer := get_channel_layer():
        message = {"type": "notice", "from": THIS_PROCESS, **news._asdict(), "topics": list(news.topics)}
        try:
            async with asyncio.timeout(PATIENCE):
                await layer.group_send(GROUP, message)
        except TROUBLE as error:
            logger.info("Other processes could not be told of a change: %r", error)


async def listen(answer: Callable[[str, News], None]) -> None:
    """Once subscribed, redis-py reconnects and subscribes again by itself."""
    if (layer := get_channel_layer()) is None:
        return
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
            while True:
                message = await layer.receive(channel)
                if message["from"] != THIS_PROCESS:
                    notices = [Notice(id_, ended and tuple(ended)) for id_, ended in message["notices"]]
                    answer(message["from"], News(notices, message["topics"], message["watchers"]))
        except TROUBLE as error:
            logger.warning("Redis does not answer: %r", error)
            await asyncio.sleep(PATIENCE)
