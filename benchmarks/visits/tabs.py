"""What an open tab does by itself, as in `site/fresh.js` and `portal/live.js`."""

import asyncio
import json
import re
from functools import lru_cache

from benchmarks.visits.playing import stay_connected

ADDRESS = re.compile(r'<meta name="fresh" content="([^"]+)"')
HELD = re.compile(r'data-part="([^"]+)"[^>]* data-digest="([^"]+)"')
GLANCE, REPLAY_PACE, LINGER, AFTER_FAILURE = 0.25, 0.8, 2.5, 10

read = lru_cache(maxsize=64)(json.loads)  # Many tabs get the very same frame.


async def stay_fresh(browser, html, data=None):
    """`data` is given the parts that are not HTML."""

    def address():
        return f"{path}?have={','.join(map('.'.join, digests.items()))}"

    def take(text):
        frame = read(text)
        assert frame["type"] == "parts", frame
        for name, part in frame["parts"].items():
            if part is None:
                digests.pop(name, None)
                data.pop(name, None)
            else:
                digests[name] = part[0]
                if not isinstance(part[1], str):
                    data[name] = part[1]

    path, digests, data = ADDRESS.search(html)[1], dict(HELD.findall(html)), {} if data is None else data
    await stay_connected(browser, address, take)


def channel(data, current=None):
    def appeal(game):
        marks = 16 * (game["id"] == current) + 8 * game["begun"] + 4 * (not game["player"]["bot"])
        return marks + 2 * game["ranked"] + game["placed"] / game["goal"]

    watchable = (game for game in data["games"] if game["moving"] and game["id"] in data["open"])
    return max(watchable, key=appeal, default={}).get("id")


async def watch(browser, data, attempt_id):
    """A game that ends leaves the list, so its frames need not be read."""
    socket = asyncio.create_task(stay_connected(browser, f"/ws/v1/attempts/{attempt_id}", lambda text: None))
    try:
        while channel(data, attempt_id) == attempt_id:  # noqa: ASYNC110
            await asyncio.sleep(GLANCE)
        await asyncio.sleep(LINGER)
    finally:
        socket.cancel()


async def rerun(browser, data, after):
    reply = await browser.request("GET", f"/live/replay?after={after}")
    if reply.status != 200:
        await asyncio.sleep(AFTER_FAILURE)
        return after
    replay = reply.json()
    for _ in replay["steps"]:
        if channel(data):
            break
        await asyncio.sleep(REPLAY_PACE)
    else:
        await asyncio.sleep(LINGER)
    return replay["attempt"] or ""


async def watch_live(browser, html):
    data, last_replay = {}, ""
    async with asyncio.TaskGroup() as group:
        group.create_task(stay_fresh(browser, html, data))
        while True:
            if "games" not in data:
                await asyncio.sleep(GLANCE)
            elif attempt_id := channel(data):
                await watch(browser, data, attempt_id)
            else:
                last_replay = await rerun(browser, data, last_replay)
