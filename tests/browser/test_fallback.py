"""Behind a proxy that does not pass WebSockets."""

import signal

import pytest
from playwright.sync_api import expect

from tests.conftest import unless_missing
from tests.support.cluster import Nginx
from tests.support.games import SEED, hinted_line
from tests.support.services import until
from tests.support.table import STILL, api, drag, drawn, figure, play_out, settled, sit_down

SOCKETS = "proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;"
OUTAGE = "if ($uri !~ ^/static/) { return 502; }"
LINE = hinted_line("orkenvandring")
COUNT_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };
"""
HAS_SOCKET = "() => sockets.some((socket) => socket.readyState === WebSocket.OPEN)"
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def proxy(site):
    def servers(nginx):
        passing = f"proxy_pass http://127.0.0.1:{site.port}; proxy_set_header Host $http_host;"
        location = f"location / {{ {passing} proxy_http_version 1.1; include extra*.conf; }}"
        return f"server {{ listen 127.0.0.1:{nginx.port}; {location} }}"

    with unless_missing(), Nginx(servers) as nginx:
        yield nginx


def reconfigure(proxy, directives):
    mark = str(hash(directives))
    (proxy.folder / "extra.conf").write_text(f"{directives} add_header Mark {mark} always;")
    proxy.process.send_signal(signal.SIGHUP)
    until(lambda: proxy.http.get("/healthz").headers.get("Mark") == mark)


def requests_of(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    return asked


def test_a_game_is_played_and_watched_and_a_hidden_watcher_rests(open_page, proxy):
    player, watcher = open_page(proxy, **STILL), open_page(proxy, **STILL)
    attempt = sit_down(player, game="orkenvandring", seed=SEED)
    watcher.goto(f"/games/{attempt['id']}")
    play_out(player, LINE[:4])
    assert settled(player)["seq"] == 4
    expect(figure(watcher, "moves")).to_have_text("4")
    assert drawn(watcher) == drawn(player)
    expect(player.locator("#announcements")).not_to_contain_text("No connection")

    watcher.evaluate(SET_HIDDEN, True)
    asked = requests_of(watcher)
    player.click("#hint")
    expect(player.locator(".hinted").first).to_be_visible()
    player.click("#more")
    player.click("#resign")
    player.click("#ask-resign [value=yes]")
    assert settled(player)["status"] == "lost"
    watcher.wait_for_timeout(1500)
    assert not asked
    watcher.evaluate(SET_HIDDEN, False)
    expect(watcher.locator("#game")).to_have_attribute("data-status", "lost")


def test_moves_outlast_an_outage_and_go_back_to_a_socket_when_one_opens(open_page, proxy):
    page = open_page(proxy, **STILL)
    page.add_init_script(COUNT_SOCKETS)
    sit_down(page, game="orkenvandring", seed=SEED)
    drag(page, LINE[0])
    settled(page)
    reconfigure(proxy, OUTAGE)
    drag(page, LINE[1])
    expect(page.locator("#offline")).to_be_visible()
    reconfigure(proxy, "")
    assert settled(page)["seq"] == 2
    expect(page.locator("#offline")).to_be_hidden()

    reconfigure(proxy, SOCKETS)
    page.wait_for_function(HAS_SOCKET, timeout=60_000)
    asked = requests_of(page)
    drag(page, LINE[2])
    assert settled(page)["seq"] == 3
    assert not [address for address in asked if address.endswith("/moves")]


def test_a_refusal_comes_as_by_socket(open_page, proxy):
    page = open_page(proxy, **STILL)
    attempt = sit_down(page, game="orkenvandring", seed=SEED)
    drag(page, LINE[0])
    first, second, *_ = settled(page)["legal"]
    api(page, "POST", f"/attempts/{attempt['id']}/moves", {"after": 1, "moves": [first]})
    drag(page, second)
    expect(page.locator("#toast")).to_contain_text("moved on")
    assert settled(page)["seq"] == 2


def test_an_outage_is_not_taken_for_such_a_proxy(open_page, proxy):
    page = open_page(proxy, **STILL)
    page.add_init_script(COUNT_SOCKETS)
    reconfigure(proxy, SOCKETS)
    asked = requests_of(page)
    sit_down(page, game="orkenvandring", seed=SEED)
    page.wait_for_function(HAS_SOCKET)
    reconfigure(proxy, OUTAGE)
    page.evaluate("sockets.at(-1).close()")
    drag(page, LINE[0])
    page.wait_for_function("() => sockets.length > 2")
    expect(page.locator("#offline")).to_be_visible()
    reconfigure(proxy, SOCKETS)
    assert settled(page)["seq"] == 1
    assert not [address for address in asked if "polling.js" in address]


def test_a_race_a_league_and_live_keep_up(open_page, proxy, site):
    host, rival = open_page(proxy), site.guest(name="Uten Sokkel")
    race = api(host, "POST", "/races", {"game": "yukon"})
    league = api(host, "POST", "/leagues", {"name": "Bak proxy"})
    members, live = host.context.new_page(), open_page(proxy)
    host.goto(f"/races/{race['id']}")
    with members.expect_response(lambda response: "polling.js" in response.url):
        members.goto(f"/leagues/{league['id']}")
    rival.post(f"/races/{race['id']}/join")
    rival.post("/leagues/join", invite=league["invite"])
    attempt = rival.play(rival.start(game="orkenvandring", seed=SEED), *LINE[:3])
    live.goto(f"/live?follow={rival.id}")
    expect(host.locator("#seats")).to_contain_text(rival.name)
    expect(live.locator("#tv-figures")).to_contain_text("3 moves")
    rival.play(attempt, LINE[3])
    expect(live.locator("#tv-figures")).to_contain_text("4 moves")
    expect(members.locator("main")).to_contain_text(rival.name)
