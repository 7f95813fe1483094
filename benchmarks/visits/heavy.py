"""Single requests that ask for much, a burst of races, and a stop under load."""

import asyncio
import contextlib
import itertools
import time
from collections import Counter

from benchmarks.visits.browser import Refused
from benchmarks.visits.stage import in_batches, listed, milliseconds

# What a request leaves for later is part of its load.
AFTERMATH, PATIENCE_WITH_WORKER = 1, 25
PATIENCE_AT_STOP = 10


async def one_request(stage, name, browser, method, path, body=None):
    async def watch_memory():
        while True:
            sizes.append(stage.server.memory())
            await asyncio.sleep(0.01)

    async with stage.measuring() as found:
        sizes = [stage.server.memory()]
        watcher, began = stage.meanwhile(watch_memory()), time.monotonic()
        reply = await browser.request(method, f"/api/v1{path}", body)
        seconds = time.monotonic() - began
        await asyncio.sleep(AFTERMATH)
        is_done = await stage.server.come_to_rest(PATIENCE_WITH_WORKER, share=0.2)
        busy = f"{'' if is_done else 'over '}{time.monotonic() - began:.0f} s"
        watcher.cancel()
    cells = {
        "one request": name,
        "status": reply.status,
        "takes": milliseconds(seconds),
        "at rest within": busy,
    }
    stage.row(cells | {"memory grows": f"{(max(sizes) - sizes[0]) / 1e6:.0f} MB"} | stage.bystander(found))


async def submissions(stage):
    for name, entry, count in (("numbers as `moves`", 1, 125_000), ("hints", "hint", 9999)):
        browser, moves = stage.browser(), [entry] * stage.scaled(count)
        path = f"/attempts/{(await stage.practice(browser))['id']}/moves"
        await one_request(
            stage, f"{len(moves):,} {name}", browser, "POST", path, {"after": 0, "moves": moves}
        )


async def export(stage):
    veteran = stage.cast["veteran"]
    browser = stage.browser(session=veteran["session"])
    await one_request(stage, f"export of {veteran['games']:,} games", browser, "GET", "/me/data")


async def deletion(stage):
    veteran = stage.cast["veteran"]
    browser = stage.browser(session=veteran["session"])
    await one_request(stage, f"deletion of {veteran['games']:,} games", browser, "POST", "/me/deletion", {})


async def races(stage):
    async def room(number, game):
        host, rival = stage.browser(2 * number), stage.browser(2 * number + 1)
        race = await host.call("POST", "/races", {"game": game})
        await rival.call("POST", f"/races/{race['id']}/join", {})
        return host, race["id"]

    async def start(host, race_id):
        try:
            await host.call("POST", f"/races/{race_id}/start", {})
        except Refused as refusal:
            refusals[refusal.args[0]] += 1

    games, refusals = itertools.cycle(stage.games), Counter()
    rooms = await in_batches(room(number, next(games)) for number in range(stage.scaled(100)))
    async with stage.measuring() as found:
        began = time.monotonic()
        await asyncio.gather(*itertools.starmap(start, rooms))
        seconds = time.monotonic() - began
        await asyncio.sleep(AFTERMATH)
    cells = {"races started at once": len(rooms), "refused": listed(refusals)}
    stage.row(cells | {"the last is answered after": milliseconds(seconds)} | stage.bystander(found))
    await stage.restock()


async def stop(stage):
    async def fetch_pages(browser):
        with contextlib.suppress(OSError, EOFError, ValueError):
            while True:
                await browser.request("GET", "/")

    clients, browser, process = 20, stage.browser(), stage.server.process
    socket = await browser.socket(f"/ws/v1/attempts/{(await stage.practice(browser))['id']}")
    for player in range(clients):
        stage.meanwhile(fetch_pages(stage.browser(player)))
    await asyncio.sleep(1)
    began = time.monotonic()
    process.terminate()
    while process.poll() is None and time.monotonic() < began + PATIENCE_AT_STOP:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    took = f"over {PATIENCE_AT_STOP} s" if process.poll() is None else f"{time.monotonic() - began:.1f} s"
    process.kill()
    process.wait()
    await socket.wait_closed()
    stage.row(
        {
            "SIGTERM": f"{clients} clients fetch pages",
            "stops in": took,
            "a socket's close code": socket.close_code,
        }
    )
    await stage.clear()
    stage.server.start()
