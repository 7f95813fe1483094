"""A browser that keeps its profile from one start to the next, and installs the app."""

import os
import signal
from contextlib import contextmanager, suppress

from tests.support.games import SEED
from tests.support.services import chromium, until

IS_INSTALLED = """async () => {
    const { active, waiting, installing } = (await navigator.serviceWorker.getRegistration()) ?? {};
    const isAlone = active?.state === "activated" && !waiting && !installing;
    return isAlone && Boolean(navigator.serviceWorker.controller && (await caches.match("/offline")));
}"""
KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        kept[name] = {};
        for (const request of await cache.keys()) {
            kept[name][new URL(request.url).pathname] = await (await cache.match(request)).text();
        }
    }
    return kept;
}"""
SHELVED = """async (name) => {
    const { shelf } = await import(new URL("store.js", document.querySelector("script[src$='site.js']").src));
    return shelf(name).all();
}"""

ADD_MOVES = """async (moves) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("kabal"));
    const games = database.transaction("games", "readwrite").objectStore("games");
    const saved = await done(games.get(location.hash.slice(1)));
    const status = moves.includes("resign") ? "lost" : "playing";
    games.put({ ...saved, status, moves, times: moves.map(() => 1) }, saved.key);
    await new Promise((resolve) => (games.transaction.oncomplete = resolve));
}"""


@contextmanager
def started(browser, profile, site, **options):
    """The first tab of another browser of the same kind. Any script error fails the test."""
    errors = []
    with browser.browser_type.launch_persistent_context(
        profile, executable_path=chromium(), base_url=site.url, **options
    ) as context:
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        yield context.pages[0]
    assert not errors


def kill(context):
    """Ends every process of its browser at once, and waits until Playwright knows."""
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    with context.expect_event("close"):
        for process in processes:
            with suppress(ProcessLookupError):  # One may go with another.
                os.kill(process["id"], signal.SIGKILL)


def install(page, path="/"):
    page.goto(path)
    until(lambda: page.evaluate(IS_INSTALLED), 30, "the service worker to install")


def kept(page):
    """Each cache's texts by their paths."""
    return page.evaluate(KEPT)


def shelved(page, name):
    return page.evaluate(SHELVED, name)


def deal_on_device(page, game, moves=()):
    """Deals the known seed from the offline front page, and puts these moves into the stored game."""
    page.goto("/offline")
    form = page.locator(f"form:has([name=game][value={game}]):has([name=seed])")
    form.evaluate("(form, seed) => { form.seed.value = seed; form.requestSubmit(); }", SEED)
    page.wait_for_selector("[data-card]")
    if moves:
        page.evaluate(ADD_MOVES, list(moves))
        page.reload()
        page.wait_for_selector("[data-card]")
