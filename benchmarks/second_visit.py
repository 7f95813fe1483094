"""How soon a table can be played on a second visit with no network. It is a part of `benchmarks.table`."""

import statistics
import tempfile
from collections.abc import Iterator

from playwright.sync_api import Browser, BrowserContext

from tests.support.games import SEED, hinted_line
from tests.support.installed import deal_on_device, install, started
from tests.support.site import Site
from tests.support.table import PHONE, sit_down

REPEATS, RESUMED_AFTER = 3, 40
# It presses Just play as soon as that is drawn. At a table it waits for a frame with cards, and then for an
# arrow key to be taken. The time runs from the start of the tab's first navigation.
STOPWATCH = """if (location.protocol === "http:") (async () => {
    sessionStorage.start ??= performance.timeOrigin;
    const frame = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    if (location.pathname === "/") {
        await new Promise((go) => addEventListener("DOMContentLoaded", go));
        await frame();
        return document.getElementById("just-play").click();
    }
    await new Promise(function look(go) {
        requestAnimationFrame(() => (document.querySelector("[data-card]") ? setTimeout(go) : look(go)));
    });
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    const isTaken = document.getElementById("board").contains(document.activeElement);
    console.info(isTaken ? performance.timeOrigin + performance.now() - sessionStorage.start : "No input");
})()"""


def visit(context: BrowserContext, address: str, slowdown: int) -> float:
    """In a new tab, with the worker asleep."""
    with context.new_page() as page:
        device = context.new_cdp_session(page)
        device.send("ServiceWorker.enable")
        device.send("ServiceWorker.stopAllWorkers")
        device.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.add_init_script(STOPWATCH)
        with page.expect_console_message(lambda message: message.type == "info") as told:
            page.goto(address, wait_until="commit")
        return float(told.value.text)


def second_visits(browser: Browser, games: list[str], slowdown: int) -> Iterator[str]:
    def timed(address: str) -> str:
        times = [visit(page.context, address, slowdown) for _ in range(REPEATS)]
        return f"{statistics.median(times):.0f} ms, slowest {max(times):.0f}"

    with Site("--no-worker") as site, tempfile.TemporaryDirectory() as profile:
        on_device = {}
        with started(browser, profile, site, locale="nb-NO", **PHONE) as page:
            install(page)
            for game in games:
                line = hinted_line(game)[:RESUMED_AFTER]
                deal_on_device(page, game, line)
                on_device[game] = page.url
            online = sit_down(page, *line, game=game, seed=SEED)
            page.goto("about:blank")
            yield f"{game} from the server: {timed('/games/' + online['id'])}"
        site.stop()
        with started(browser, profile, site, locale="nb-NO", **PHONE) as page:
            for game, address in on_device.items():
                yield f"{game} resumed: {timed(address)}"
            yield f"Just play from the front page: {timed('/')}"
