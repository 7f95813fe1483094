"""Tabs that are left open and in view, while others play."""

import asyncio
import itertools
import random

from benchmarks.visits import tabs
from benchmarks.visits.playing import Session, stay_connected
from benchmarks.visits.stage import in_batches, listed
from tests.support.games import SEED

SECONDS_A_RESULT, SECONDS_A_MOVE = 2, 3


def tab_frames(stage):
    return sum(browser.frames for browser in stage.browsers)


async def rest(stage, name, seconds):
    await asyncio.sleep(2)
    stage.errors.clear()
    heard = tab_frames(stage)
    async with stage.measuring() as found:
        await asyncio.sleep(max(3, seconds * stage.scale))
        heard = tab_frames(stage) - heard
    if stage.at_rest is None:
        stage.at_rest = found.median
    cells = {
        "open tabs": name,
        "share of a core": f"{found.web + found.worker:.0%}",
        "of which the worker": f"{found.worker:.0%}",
        "frames a second": f"{heard / found.seconds:,.0f}",
        "errors": listed(stage.errors),
        "generator": f"{found.generator:.0%}",
    }
    stage.row(cells | stage.bystander(found))


async def open_tab(stage, player, path, script=tabs.stay_fresh):
    """Its files are in the cache."""
    browser = stage.browser(player)
    stage.meanwhile(script(browser, await browser.page(path)))


async def keep_playing(stage, game, is_daily):
    browser = stage.browser()
    attempt = await browser.call(
        "POST", "/attempts", {"daily": game} if is_daily else {"game": game, "seed": SEED}
    )
    async with Session(browser, attempt) as session:
        for entry in stage.cast["lines"][game]:
            await session.play(entry)
            await asyncio.sleep(SECONDS_A_MOVE * random.uniform(0.5, 1.5))


async def keep_finishing(stage):
    for game in itertools.cycle(stage.games):
        stage.meanwhile(stage.result(game))
        await asyncio.sleep(SECONDS_A_RESULT)


async def nobody(stage):
    await rest(stage, "none", 6)


async def league(stage):
    office = stage.cast["office"]
    await in_batches(open_tab(stage, player, f"/leagues/{office['id']}") for player in range(office["size"]))
    stage.meanwhile(keep_playing(stage, stage.games[0], is_daily=True))
    await rest(stage, f"{office['size']} on their league, while an outsider plays", 8)


async def rooms(stage):
    async def wait_in_room(player, game):
        browser = stage.browser(player)
        race = await browser.call("POST", "/races", {"game": game})
        await browser.page(f"/races/{race['id']}")
        stage.meanwhile(stay_connected(browser, f"/ws/v1/races/{race['id']}", lambda text: None))
        return browser, race["id"]

    games = itertools.cycle(stage.games)
    waiting = await in_batches(wait_in_room(player, next(games)) for player in range(stage.scaled(100)))
    await rest(stage, f"{len(waiting)} race rooms that wait", 10)
    await in_batches(browser.call("POST", f"/races/{id_}/leave", {}) for browser, id_ in waiting)
    await stage.restock()


async def crowd(stage):
    """A third on each page. The results are by members of the league, so each changes its page too."""
    count, league = stage.scaled(1000, least=6), stage.cast["big"]
    places = [
        (f"/leagues/{league['id']}", tabs.stay_fresh),
        ("/", tabs.stay_fresh),
        ("/live", tabs.watch_live),
    ]
    for number in range(stage.scaled(20, least=4)):
        stage.meanwhile(keep_playing(stage, stage.games[number % len(stage.games)], is_daily=number % 2 == 0))
    await in_batches(open_tab(stage, player, *places[player * 3 // count]) for player in range(count))
    await asyncio.sleep(3)  # Live's tabs pick a game, and connect to it.
    stage.meanwhile(keep_finishing(stage))
    await rest(stage, f"{count:,} on the front page, a league and Live", 20)
