"""Says which attempts have changed. The database says how.

Other processes get only ids, through the channel layer, so no card or seed ever passes through
Redis. A lost notice costs a watcher a moment: the hub also reads what it watches now and then.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import NamedTuple

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from redis import RedisError

from games.live.audience import audience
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


# Set by the hub in a web process. It takes the news from any thread, and passes it on.
publish_locally: Callable[[list[Snapshot]], object] | None = None


def publish(changed: list[Snapshot]) -> None:
    if not changed:
        return
    if publish_locally:
        publish_locally(changed)
    elif get_channel_layer():
        async_to_sync(notify_others)([notice_for(snapshot) for snapshot in changed])


async def notify_others(notices: list[Notice], watchers: dict[str, int] | None = None) -> None:
    if layer := get_channel_layer():
        try:
            async with asyncio.timeout(PATIENCE):
                await layer.group_send(
                    GROUP, {"type": "notice", "from": THIS_PROCESS, "notices": notices, "watchers": watchers}
                )
        except TROUBLE as error:
            logger.info("Other processes could not be told of a move: %r", error)


async def listen(answer: Callable[[Iterable[Notice]], None]) -> None:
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
                    if message["watchers"] is not None:
                        audience.note(message["from"], message["watchers"])
                    answer(Notice(id_, finished and tuple(finished)) for id_, finished in message["notices"])
        except TROUBLE as error:
            logger.warning("Redis does not answer: %r", error)
            await asyncio.sleep(PATIENCE)
