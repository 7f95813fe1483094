"""The service worker. The network is cut by stopping the server, as Playwright's switch misses a worker."""

import os
import shutil
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.support.games import winning_line
from tests.support.installed import IS_INSTALLED, deal_on_device, install, kept, started
from tests.support.services import until
from tests.support.site import ROOT
from tests.support.table import STILL, play_out, sit_down

WITH_WORKER = STILL | {"service_workers": "allow"}
STATIC = "document.querySelector(\"script[src$='site.js']\").src.match(/\\/static\\/\\w+\\//)[0]"
WAITS = "async () => Boolean((await navigator.serviceWorker.getRegistration()).waiting)"


def is_kept_front(page):
    return page.locator("body.no-network").count() == 1


def deploy_another_release(site, folder):
    """A copy of the site's package with one script changed, laid out as in a wheel."""
    package = shutil.copytree(ROOT / "kabal_site", folder / "kabal_site")
    shutil.copytree(ROOT / "templates", package / "templates")
    with (package / "static/site/page.js").open("a") as script:
        script.write("window.isSecond = true;")
    site.stop()
    site.launch_options["env"]["PYTHONPATH"] = os.pathsep.join([str(folder), str(ROOT)])
    site.start()


def test_a_new_release_waits_for_the_game_and_then_leaves_nothing_of_the_old(open_page, quiet_site, tmp_path):
    game = open_page(quiet_site, **WITH_WORKER)
    install(game)
    [first_cache], first = kept(game), game.evaluate(STATIC)
    sit_down(game, game="yukon")
    deploy_another_release(quiet_site, tmp_path)

    other = game.context.new_page()
    other.goto("/settings")
    second = other.evaluate(STATIC)
    assert second != first
    until(lambda: other.evaluate(WAITS), what="the second release to install")
    other.reload()
    expect(other.locator("#works-offline")).to_be_visible()  # So it has asked the worker to take over.
    # One is kept on the device, and the other only by the server.
    for module in ("site/name-taken.js", "games/replay/entries.js"):
        assert game.evaluate("async (path) => Boolean(await import(path))", first + module)
    assert not game.evaluate("window.isSecond")
    assert other.evaluate(WAITS)
    assert first_cache in kept(other)

    game.goto("/tournaments/any/rounds/1/table")
    other.reload()
    expect(other.locator("#works-offline")).to_be_visible()
    assert other.evaluate(WAITS)

    game.close()
    install(other)
    [(name, texts)] = kept(other).items()
    assert name != first_cache
    assert not [path for path, text in texts.items() if first in path + text]
    quiet_site.stop()
    for path in ("/", "/learn/yukon"):
        other.goto(path)
        assert other.evaluate("window.isSecond")
        fetched = other.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        assert all(second in address for address in fetched if "/static/" in address)


def test_a_page_that_came_past_the_worker_still_deals_with_no_network(open_page, quiet_site):
    """As does one that is loading when the worker takes over. A forced reload is a sure way to get one."""
    page = open_page(quiet_site, **WITH_WORKER)
    install(page)
    with page.expect_event("load"):
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    until(lambda: page.evaluate(IS_INSTALLED), what="the worker to take the page")
    quiet_site.stop()
    page.get_by_role("button", name="Just play").click()
    page.wait_for_url("**/offline/*")
    expect(page.locator("[data-card]").first).to_be_visible()


@contextmanager
def standing_in_for(site):
    """Something else at the stopped site's address. It replies as `replies` says, and else never."""
    replies, is_over = {}, threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path not in replies:
                is_over.wait()
                return
            status, headers, seconds = replies[self.path]
            time.sleep(seconds)
            self.send_response(status)
            for header in (headers | {"Content-Type": "text/html"}).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(b"From the network")

    with ThreadingHTTPServer(("127.0.0.1", site.port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield replies
        finally:
            is_over.set()
            server.shutdown()


def assert_only_a_dead_line_and_a_gateways_error_fall_back(page, site):
    ours = {"Content-Security-Policy": "default-src 'self'"}
    with standing_in_for(site) as replies:
        page.goto("/practice")
        assert is_kept_front(page)
        for reply, falls_back in [
            ((502, {}, 0), True),
            ((503, {}, 0), True),
            ((503, ours, 0), False),
            ((500, ours, 0), False),
            ((404, ours, 0), False),
        ]:
            replies["/games/any"] = reply
            page.goto("/games/any")
            assert is_kept_front(page) == falls_back, reply
        # Not before now, since a kept page loads itself again when it finds the line alive.
        replies |= {"/manifest.webmanifest": (200, {}, 0), "/games/any": (200, ours, 2)}
        page.goto("/games/any")
        assert not is_kept_front(page)


def test_an_install_that_lacks_a_file_keeps_nothing_and_the_next_page_tries_again(open_page):
    page = open_page(**WITH_WORKER)
    page.context.route("**/spider/pack.js", lambda route: route.fulfill(status=502))
    with page.context.expect_event("request", lambda request: request.url.endswith("/spider/pack.js")):
        page.goto("/settings")
    until(lambda: page.evaluate("async () => !(await navigator.serviceWorker.getRegistration())"))
    assert kept(page) == {}
    expect(page.locator("#works-offline")).to_be_hidden()
    page.context.unroute_all()
    install(page, "/settings")
    expect(page.locator("#works-offline")).to_be_visible()


def test_any_page_installs_an_app_that_stands_in_for_the_site_in_its_language(browser, quiet_site, tmp_path):
    with started(browser, tmp_path, quiet_site, locale="en-GB") as page:
        install(page, "/rules/yukon")
        verdict = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert verdict == {"installabilityErrors": []}
        [english] = kept(page)
        page.click("text=På norsk")
        page.wait_for_selector("html[lang=nb]")
        until(lambda: page.evaluate(IS_INSTALLED) and english not in kept(page))
        quiet_site.stop()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        for path in ("/", "/practice", "/friends"):
            page.goto(path)
            assert is_kept_front(page)
            expect(page.locator("html")).to_have_attribute("lang", "nb")
            expect(page.locator("#needs-network")).to_be_visible(visible=path == "/friends")
        policy = page.goto("/learn/spider").headers["content-security-policy"]
        assert "default-src 'self'" in policy
        page.wait_for_selector("[data-card]")
        assert_only_a_dead_line_and_a_gateways_error_fall_back(page, quiet_site)


def test_a_full_device_plays_on_and_says_that_it_cannot_store_the_game(open_page, site):
    page = open_page(**STILL)
    page.goto("/healthz")
    no_room = {"origin": site.url, "quotaSize": 1}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", no_room)
    deal_on_device(page, "orkenvandring")
    play_out(page, winning_line("orkenvandring")[:1])
    expect(page.locator("#toast")).to_contain_text("cannot store the game")


def test_without_indexeddb_things_are_held_by_the_page_and_silence_is_waited_for_once(modules):
    held = {"all": [2], "isAtRisk": True}
    assert modules.ask("counted", "missing", "silent") == [held | {"waits": 0}, held | {"waits": 1}]
