"""The web process's CPU time for each kind of page. Nobody moves meanwhile, as that would be counted in."""

import asyncio
import statistics

from benchmarks.visits.browser import Browser
from benchmarks.visits.servers import Bare, cpu_seconds
from benchmarks.visits.stage import milliseconds

# The server tidies up after a reply has left, and tells its feeds after a result.
AFTERMATH = 0.02


async def cost(server, browser, path, times):
    before = cpu_seconds(server.web)
    for _ in range(times):
        assert (status := (await browser.request("GET", path)).status) == 200, (path, status)
    await asyncio.sleep(AFTERMATH)
    return (cpu_seconds(server.web) - before) / times


async def steady_cost(stage, server, browser, path):
    """A slow page is asked for fewer times."""
    await cost(server, browser, path, 1)
    times = max(2, min(stage.scaled(200), int(stage.scale / await cost(server, browser, path, 1))))
    return await cost(server, browser, path, times)


async def pages(stage):
    with Bare() as server:
        browser = Browser(server.port)
        bare = await steady_cost(stage, server, browser, "/")
        browser.close()

    def row(name, steady, changed=""):
        cells = {"page": name, "CPU": milliseconds(steady), "to bare": f"{steady / bare:.1f}×"}
        stage.row(cells | {"first after a result": changed and milliseconds(changed)})

    row("a bare Django view", bare)
    browser, cast, game = stage.browser(0), stage.cast, stage.games[0]
    board = f"/leaderboard/{game}/{cast['today']}"
    ended, in_play = await browser.call("POST", "/attempts", {"daily": game}), await stage.practice(browser)
    for name, path in {
        "front page": "/",
        "leaderboard, day": board,
        "leaderboard, week": f"{board}?period=week",
        "leaderboard, all time": f"{board}?period=all",
        "profile": f"/players/{cast['ids'][0]}",
        f"league of {cast['office']['size']}": f"/leagues/{cast['office']['id']}",
        f"league of {cast['big']['size']}": f"/leagues/{cast['big']['id']}",
        "its all-time table": f"{board}?period=all&league={cast['big']['id']}",
        "game page": f"/games/{in_play['id']}",
        "result": f"/games/{ended['id']}/result",
    }.items():
        steady, changed = await steady_cost(stage, stage.server, browser, path), []
        for _ in range(stage.scaled(5, least=1)):
            await stage.result(game)
            await asyncio.sleep(5 * AFTERMATH)
            changed.append(await cost(stage.server, browser, path, 1))
        row(name, steady, statistics.median(changed))
    await browser.call("POST", f"/attempts/{in_play['id']}/moves", {"after": 0, "moves": ["resign"]})
