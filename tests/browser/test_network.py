import httpx
import pytest
from playwright.sync_api import expect

from games.rules.game import replay
from games.rules.registry import GAMES
from tests.support.downloads import MOST_BYTES, downloads
from tests.support.games import SEED, dealt, hinted_line, last_stretch, winning_line
from tests.support.long import long_except
from tests.support.table import STILL, api, drag, drawn, play_out, settled, sit_down

# 150 ms each way, every seventh frame lost, and the connection cut at every sixtieth.
BAD_LINE = """
window.frames_seen = 0;
window.WebSocket = class extends WebSocket {
  carry(deliver) {
    if (++frames_seen % 60 === 0) this.close();
    else if (frames_seen % 7) setTimeout(deliver, 150);
  }
  send(text) { this.carry(() => this.readyState === this.OPEN && super.send(text)); }
  set onmessage(handler) {
    super.onmessage = handler && ((event) => this.carry(() => this.onmessage && handler(event)));
  }
  get onmessage() { return super.onmessage; }
};
"""


@pytest.mark.parametrize("game", long_except(GAMES, "orkenvandring", "klondike"))
def test_a_game_is_won_with_delayed_and_dropped_frames(open_page, game):
    page, line = open_page(**STILL), winning_line(game)
    page.add_init_script(BAD_LINE)
    start, rest = last_stretch(game)
    attempt = sit_down(page, *start, game=game, seed=SEED)
    play_out(page, rest)
    expect(page.locator("#result")).to_contain_text("Solved!")
    assert page.evaluate("frames_seen") > 20
    assert settled(page)["status"] == "won"
    logged = api(page, "GET", f"/attempts/{attempt['id']}/record")["moves"]
    assert sorted(logged) == sorted(line)  # A game that finishes itself has its own order at the end.


@pytest.mark.parametrize("game", GAMES)
def test_the_game_page_is_light_and_asks_nobody_else(open_page, site, game):
    attempt = sit_down(owner := open_page(), game=game)
    page = open_page(locale="nb-NO", storage_state=owner.context.storage_state())
    loaded = downloads(page, f"/games/{attempt['id']}")
    policy = loaded.headers["content-security-policy"]
    assert 20 * 1024 < loaded.size <= MOST_BYTES
    assert loaded.games == {game}
    assert all(address.startswith(site.url) for address in loaded.addresses)
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("game", long_except(GAMES, "orkenvandring", "spider"))
def test_a_game_page_preloads_its_own_games_scripts_and_fetches_no_others(open_page, game):
    page = open_page()
    sit_down(page, game=game)
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert {name for name in GAMES for address in fetched if f"/games/{name}/" in address} == {game}
    preloaded = page.locator("[rel=modulepreload]").evaluate_all("(links) => links.map(({ href }) => href)")
    assert {address for address in fetched if f"/games/{game}/" in address} <= set(preloaded)


def test_a_silent_line_blocks_nobody_is_noticed_and_loses_no_move_over_a_reload(open_page):
    page, line = open_page(**STILL), hinted_line("orkenvandring")[:8]
    page.add_init_script("if (!sessionStorage.mended) WebSocket.prototype.send = () => {}")
    sit_down(page, game="orkenvandring", seed=SEED)
    play_out(page, line)
    assert list(drawn(page).values()) == [
        list(pile) for pile in replay(dealt("orkenvandring"), line).position
    ]
    page.wait_for_function("() => !document.getElementById('offline').hidden")
    page.evaluate("sessionStorage.mended = true")
    page.reload()
    assert settled(page)["seq"] == 8


def test_moves_that_another_tab_has_overtaken_give_way(open_page):
    page = open_page(**STILL)
    attempt = sit_down(page, game="orkenvandring", seed=SEED)
    page.context.set_offline(True)
    drag(page, attempt["legal"][0])
    csrf = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    headers = {"X-CSRFToken": csrf["csrftoken"]}
    body = {"after": 0, "moves": [attempt["legal"][1]]}
    httpx.post(
        page.url.replace("/games/", "/api/v1/attempts/") + "/moves",
        json=body,
        cookies=csrf,
        headers=headers,
        trust_env=False,
    ).raise_for_status()
    page.context.set_offline(False)
    expect(page.locator("#toast")).to_contain_text("moved on")
    assert settled(page)["seq"] == 1
