"""No move is lost, and the table says what must wait for the network."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import FLAGS
from tests.support.client import PASSWORD
from tests.support.games import SEED, hinted_line
from tests.support.installed import kill, started
from tests.support.services import until
from tests.support.table import NO_WORKER, STILL, api, drag, figure, play_out, point, settled, sit_down

GAME = {"game": "orkenvandring", "seed": SEED}
LINE = hinted_line("orkenvandring")
# The page believes in its socket, but what it sends or is sent gets lost.
DROP_SENT = "() => { WebSocket.prototype.send = () => {} }"
# Chromium lets a new socket through while it pretends to be offline.
NO_SOCKETS_OFFLINE = """() => {
  window.WebSocket = class extends WebSocket {
    constructor(address) { super(navigator.onLine ? address : `${address}/nowhere`); }
  };
}"""
NEVER_IDLE = "requestIdleCallback = (work, { timeout } = {}) => timeout && setTimeout(work, timeout)"
DEAF = """
window.WebSocket = class extends WebSocket {
  set onmessage(handler) { super.onmessage = handler && ((event) => window.isDeaf || handler(event)); }
};
"""


def in_outbox(page, call):
    return page.evaluate(
        f"""async () => {{
            const beside = document.querySelector("script[src$='site.js']").src;
            const {{ unsent }} = await import(new URL("unsent.js", beside));
            const {{ sendWaiting }} = await import(new URL("outbox.js", beside));
            return {call};
        }}"""
    )


def kept(page):
    return [line["moves"] for line in in_outbox(page, "unsent.all()")]


def log_of(page, attempt):
    return api(page, "GET", f"/attempts/{attempt['id']}/steps")["moves"]


def cut(page):
    page.evaluate(NO_SOCKETS_OFFLINE)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_have_js_property("hidden", False)  # A pause covers it.


def leave_unsent(page, moves):
    """Makes the moves with no network, closes the tab, and gives a new one."""
    kept(page)  # Loads the scripts while it can.
    cut(page)
    play_out(page, moves)
    assert list(moves) in kept(page)
    page.close()
    page.context.set_offline(False)
    return page.context.new_page()


def first_move(page, attempt):
    return api(page, "GET", f"/attempts/{attempt['id']}")["legal"][0]


def test_moves_outlive_a_killed_browser_and_any_page_sends_them(browser, site, tmp_path):
    launch = partial(started, browser, tmp_path, site, args=FLAGS, **STILL | NO_WORKER)
    with launch() as page:  # Chromium is slow to write cookies, so this guest is from an earlier visit.
        attempt = sit_down(page, **GAME)
    with launch() as page:
        page.goto(f"/games/{attempt['id']}")
        assert kept(page) == []
        page.wait_for_selector("[data-card]")
        cut(page)
        play_out(page, LINE[:12])
        assert kept(page) == [list(LINE[:12])]
        kill(page.context)
    with launch() as page:
        page.goto("/settings")
        until(lambda: log_of(page, attempt) == list(LINE[:12]) and not kept(page), 15)


def test_what_waits_is_sent_by_a_page_that_the_browser_never_calls_idle(open_page):
    first = open_page(**STILL)
    attempt = sit_down(first, **GAME)
    page = leave_unsent(first, LINE[:2])
    page.add_init_script(NEVER_IDLE)
    page.goto("/settings")
    until(lambda: log_of(page, attempt) == list(LINE[:2]), 15)


def test_a_second_tab_starts_from_what_waits_and_of_two_that_disagree_one_is_told(open_page):
    first = open_page(**STILL)
    attempt = sit_down(first, **GAME)
    first.evaluate(DROP_SENT)
    play_out(first, LINE[:2])
    assert kept(first) == [list(LINE[:2])]
    second = first.context.new_page()
    second.goto(first.url)
    expect(figure(second, "moves")).to_have_text("2")
    legal = settled(second)["legal"]
    drag(second, legal[0])
    assert settled(second)["seq"] == 3
    drag(first, legal[1])
    assert kept(first) == [[*LINE[:2], legal[1]]]
    first.close()
    in_outbox(second, "sendWaiting()")
    expect(second.locator(".notes [role=alert]")).to_contain_text("moved on in another window")
    assert (log_of(second, attempt), kept(second)) == ([*LINE[:2], legal[0]], [])


def test_moves_wait_for_their_own_player_and_follow_a_guest_into_an_account(open_page):
    page = open_page(**STILL)
    api(page, "POST", "/me/account", {"password": PASSWORD})
    name = api(page, "GET", "/me")["name"]
    page.context.clear_cookies()
    page.reload()
    attempt = sit_down(page, **GAME)
    page, cookies = leave_unsent(page, LINE[:2]), page.context.cookies()
    page.context.clear_cookies()
    sent = []
    page.on("request", lambda request: request.url.endswith("/moves") and sent.append(request))
    page.goto("/settings")
    in_outbox(page, "sendWaiting()")
    assert "kabal_player" not in str(page.context.cookies())
    api(page, "POST", "/attempts", GAME)  # As someone else.
    in_outbox(page, "sendWaiting()")
    assert (sent, kept(page)) == ([], [list(LINE[:2])])
    page.goto("/healthz")
    page.context.add_cookies(cookies)
    headers = {"Origin": page.url.removesuffix("/healthz")}
    headers["X-CSRFToken"] = next(each["value"] for each in cookies if each["name"] == "csrftoken")
    assert page.request.post("/api/v1/session", data={"name": name, "password": PASSWORD}, headers=headers).ok
    page.goto("/settings")
    in_outbox(page, "sendWaiting()")
    assert log_of(page, attempt) == list(LINE[:2])


def test_moves_that_come_after_the_deal_has_closed_are_said_not_to_count(open_page, site):
    pages = [open_page(**STILL), open_page(**STILL)]
    race = api(pages[0], "POST", "/races", {"game": "orkenvandring"})
    api(pages[1], "POST", f"/races/{race['id']}/join")
    api(pages[0], "POST", f"/races/{race['id']}/start")
    for page in pages:
        page.goto(f"/races/{race['id']}")
        page.wait_for_selector("[data-card]")
    move = first_move(pages[0], {"id": pages[0].url.split("/")[-1]})
    cut(pages[0])
    drag(pages[0], move)
    pages[1].evaluate(DROP_SENT)
    drag(pages[1], move)
    assert kept(pages[1]) == [[move]]
    later = pages[1].context.new_page()
    pages[1].close()
    site.python(
        "from django.utils import timezone\n"
        f"Deal.objects.filter(race='{race['id']}').update(closes_at=timezone.now())"
    )
    pages[0].context.set_offline(False)
    expect(pages[0].locator("#result")).to_contain_text("The deal closed before your last moves arrived")
    later.goto("/practice")
    expect(later.locator(".notice")).to_contain_text("The deal closed before your last moves arrived")


def test_a_ranked_table_says_what_waits_and_queues_no_hint(open_page):
    page = open_page(**STILL)
    attempt = sit_down(page, daily="klondike")
    cut(page)
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#offline")).to_contain_text("Hints and unseen cards must wait. The clock runs.")
    page.click("#hint")
    expect(page.locator("#toast")).to_have_text("A hint must wait for the connection.")
    page.mouse.click(*point(page, "s"))
    expect(page.locator("#offline")).to_contain_text(
        "The card turns when you are back online. The clock runs."
    )
    page.context.set_offline(False)
    assert settled(page)["clean"]
    assert log_of(page, attempt) == ["draw"]


def test_with_no_service_worker_a_redeal_is_seen_to_wait(open_page):
    page, line = open_page(**STILL), LINE[: LINE.index("redeal")]
    attempt = sit_down(page, *line, **GAME)
    cut(page)
    for _ in range(2):
        page.click("#redeal", force=True)
        expect(page.locator("#offline")).to_contain_text("The redeal comes when you are back online.")
        expect(page.locator("#toast")).to_be_hidden()
    page.context.set_offline(False)
    assert settled(page)["redeals"] == 1
    assert log_of(page, attempt) == [*line, "redeal"]


@pytest.mark.parametrize("then", ["reload", "reconnect", "move"])
def test_a_hint_whose_reply_is_lost_is_paid_for_once(open_page, then):
    page = open_page(**STILL)
    page.add_init_script(DEAF)
    attempt = sit_down(page, daily="orkenvandring")
    page.evaluate("window.isDeaf = true")
    page.click("#hint")
    page.click("#ask-hint [value=yes]")
    until(lambda: log_of(page, attempt) == ["hint"], 15)
    moves = attempt["legal"][:1] if then == "move" else []
    if then == "reload":
        page.reload()
    else:
        cut(page)
        play_out(page, moves)
        page.evaluate("window.isDeaf = false")
        page.context.set_offline(False)
    if not moves:
        expect(page.locator("#toast")).to_contain_text("Hint: ")
        page.click("#hint")
    assert settled(page)["moves"] == 3 + len(moves)
    assert log_of(page, attempt) == ["hint", *moves]


def test_a_hint_that_never_arrived_is_not_sent_again(open_page):
    page = open_page(**STILL)
    attempt = sit_down(page, **GAME)
    page.evaluate("() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {} }")
    page.click("#hint")
    play_out(page, LINE[:1])
    cut(page)
    page.evaluate("() => { WebSocket.prototype.send = send }")
    page.context.set_offline(False)
    assert settled(page)["clean"]
    assert log_of(page, attempt) == [LINE[0]]


def test_a_pause_can_be_left_and_begun_with_no_network_and_the_server_hears_later(open_page):
    page = open_page(**STILL)
    attempt = sit_down(page, LINE[0], **GAME)

    def is_paused():
        return bool(api(page, "GET", f"/attempts/{attempt['id']}")["paused_at"])

    for button, paused in (("#pause", True), ("#resume", False)):
        cut(page)
        with page.expect_event("requestfailed", lambda request: request.url.endswith("/pause")):
            page.click(button)
        page.context.set_offline(False)
        until(lambda paused=paused: is_paused() == paused, 15)
        expect(page.locator("#resume")).to_be_visible(visible=paused)


def test_a_call_outwaits_a_slow_site_but_not_a_dead_line(open_page):
    page, held, signs = open_page(**STILL), [], [200, 200, 502]
    sit_down(page, **GAME)
    page.clock.install()
    page.route("**/api/v1/attempts", lambda route: held.append(route))
    page.route("**/manifest.webmanifest", lambda route: route.fulfill(status=signs.pop(0) if signs else 502))
    page.click("#new-deal")

    def gives_up():
        page.clock.fast_forward(1500)
        return "cannot be reached" in page.locator("#toast").text_content()

    until(gives_up, 15)
    assert (len(held), signs) == (1, [])
