"""New visitors with empty caches, who each play a little of a daily and look at their result."""

import asyncio
import random
import time

from benchmarks.visits import tabs
from benchmarks.visits.browser import Refused
from benchmarks.visits.playing import Session
from benchmarks.visits.stage import listed, milliseconds, percentile

VISITORS, ARRIVING, PATIENCE = 500, 25, 35
MOVES = 8


async def visit(stage, delay, pages, loads):
    async def load(path):
        html, alone, with_files = await browser.load(path)
        pages.append(alone)
        loads.append(with_files)
        return html

    await asyncio.sleep(delay)
    browser, game = stage.browser(), random.choice(stage.games)
    front_page = stage.meanwhile(tabs.stay_fresh(browser, await load("/")))
    try:
        await asyncio.sleep(random.uniform(1, 3))
        attempt = await browser.call("POST", "/attempts", {"daily": game, "date": stage.cast["today"]})
    finally:
        front_page.cancel()
    await load(f"/games/{attempt['id']}")
    async with Session(browser, attempt) as session:
        for entry in [*stage.cast["lines"][game][:MOVES], "resign"]:
            await asyncio.sleep(random.uniform(0.5, 2))
            await session.play(entry)
        await session.confirmed()
        began = time.monotonic()
        while (reply := await browser.request("GET", f"/games/{attempt['id']}/result")).status != 200:  # noqa: ASYNC110
            await asyncio.sleep(float(reply.headers.get("retry-after", 2)) * random.uniform(1, 2))
        pages.append(time.monotonic() - began)
    browser.close()


async def rush(stage):
    async def finishes(delay):
        try:
            await asyncio.wait_for(visit(stage, delay, pages, loads), arriving + PATIENCE)
        except (TimeoutError, Refused):
            return False
        except (OSError, EOFError):
            stage.errors["connection lost"] += 1
            return False
        return True

    count, arriving, pages, loads = stage.scaled(VISITORS), ARRIVING * stage.scale**0.5, [], []
    async with stage.measuring() as found:
        finished = await asyncio.gather(*(finishes(random.uniform(0, arriving)) for _ in range(count)))
    cells = {
        "rush": f"{count} within {arriving:.0f} s",
        "finish": sum(finished),
        "errors": listed(stage.errors),
        "a page, p95": milliseconds(percentile(pages, 0.95)),
        "with its files": milliseconds(percentile(loads, 0.95)),
        "server and worker": f"{found.web + found.worker:.0%}",
        "generator": f"{found.generator:.0%}",
    }
    stage.row(cells | stage.bystander(found))
