"""The whole of use with no network, in a browser that is closed and opened again."""

from playwright.sync_api import expect

from games.rules.game import replay
from games.rules.registry import GAMES
from games.rules.view import view
from players.ids import new_id
from tests.browser.modules import as_sent
from tests.support.client import PASSWORD
from tests.support.games import SEED, dealt, hinted_line, winning_line
from tests.support.installed import deal_on_device, install, kept, kill, shelved, started
from tests.support.services import until
from tests.support.table import STILL, api, drawn, play_out, sit_down, waits_for_nothing

BY_HAND = 2
TYPE = "(field, entry) => (field.value = entry, field.form.requestSubmit())"


def history(page):
    return api(page, "GET", f"/players/{api(page, 'GET', '/me')['id']}")


def test_six_games_are_won_with_no_network_and_each_is_verified_once(browser, quiet_site, tmp_path):
    with started(browser, tmp_path, quiet_site) as page:
        install(page)
        quiet_site.stop()
    with started(browser, tmp_path, quiet_site, **STILL) as page:
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        for game in GAMES:
            line = winning_line(game)
            deal_on_device(page, game, line[:-BY_HAND])
            play_out(page, line[-BY_HAND:])
            expect(page.locator("#result")).to_contain_text("Solved!")
        quiet_site.start()
        page.goto("/")
        until(lambda: all(saved.get("attempt") for saved in shelved(page, "games")))
        games = history(page)["games"]
    assert sorted(game["game"] for game in games) == sorted(GAMES)
    assert {(game["status"], game["offline"]) for game in games} == {("won", True)}
    assert sorted(quiet_site.sql("SELECT id FROM games_attempt WHERE verified")) == sorted(
        (game["id"],) for game in games
    )


def test_practice_from_the_server_goes_on_without_it_and_is_sent_when_the_line_clears(open_page, quiet_site):
    page = open_page(quiet_site, service_workers="allow", **STILL)
    install(page)
    gaps, klondike = hinted_line("orkenvandring"), hinted_line("klondike")
    # What the server has, and what is played without it.
    lines = {
        "orkenvandring": (gaps[: gaps.index("redeal")], ("redeal",)),
        "klondike": (klondike[: klondike.index("draw")], ("draw", "draw", "undo", "undo", "draw")),
    }
    tabs = {game: page.context.new_page() for game in lines}
    ids = {game: sit_down(tabs[game], *lines[game][0], game=game, seed=SEED)["id"] for game in lines}
    quiet_site.stop()
    for game, (sent, unsent) in lines.items():
        tabs[game].evaluate("document.documentElement.dataset.sendUp = 'off'")
        for count, entry in enumerate(unsent, 1):
            tabs[game].locator("#typed").evaluate(TYPE, entry)
            wanted = as_sent(view(replay(dealt(game), sent + unsent[:count]))["piles"])
            until(lambda game=game, wanted=wanted: drawn(tabs[game]) == wanted, 15)
    tabs["klondike"].click("#same-deal")
    tabs["klondike"].wait_for_url("**/offline/klondike#*")
    expect(tabs["klondike"].locator("#seed")).to_have_text(SEED)
    page = tabs["orkenvandring"]
    page.reload()
    expect(page.locator("#unsent-moves")).to_be_visible()
    expect(page.locator("#clock-runs")).to_be_hidden()
    expect(page.locator("#back-online")).to_be_hidden()

    quiet_site.start()  # The browser has been online throughout, so it gives no word of this.
    page.wait_for_selector("[data-card]")
    until(lambda: not shelved(page, "waiting"), 15)
    for game, ending in (("orkenvandring", ()), ("klondike", ("resign",))):
        sent, unsent = lines[game]
        assert api(page, "GET", f"/attempts/{ids[game]}/steps")["moves"] == [*sent, *unsent, *ending]


def test_evicted_storage_repairs_itself_and_a_killed_game_goes_on(browser, quiet_site, tmp_path):
    line = winning_line("orkenvandring")
    with started(browser, tmp_path, quiet_site, **STILL) as page:
        install(page)
        daily = api(page, "POST", "/attempts", {"daily": "yukon"})
        moves = {"after": 0, "moves": [daily["legal"][0], "resign"]}
        api(page, "POST", f"/attempts/{daily['id']}/moves", moves)
        deal_on_device(page, "orkenvandring", [line[0], "resign"])
        until(lambda: shelved(page, "games")[0].get("attempt"))
        before = history(page)
        assert (before["streak"], len(before["games"])) == (1, 2)

        evicted = {
            "origin": quiet_site.url,
            "storageTypes": "local_storage,indexeddb,service_workers,cache_storage",
        }
        page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", evicted)
        assert (kept(page), shelved(page, "games")) == ({}, [])
        install(page)
        assert history(page) == before
        until(lambda: shelved(page, "deals"))
        page.evaluate("async () => caches.delete((await caches.keys())[0])")  # The cache may go alone too.
        install(page)
    quiet_site.stop()
    with started(browser, tmp_path, quiet_site, **STILL) as page:
        deal_on_device(page, "orkenvandring")
        play_out(page, line[:12])
        waits_for_nothing(page)
        kill(page.context)
    with started(browser, tmp_path, quiet_site, **STILL) as page:
        page.goto("/")
        page.click("#continue")
        page.wait_for_selector("[data-card]")
        wanted = view(replay(dealt("orkenvandring"), line[:12]))["piles"]
        assert drawn(page) == {name: list(cards) for name, cards in wanted.items()}


def test_whoever_leaves_is_asked_about_what_is_unsent_and_leaves_nothing(open_page):
    page, name = open_page(service_workers="allow", **STILL), new_id()
    api(page, "POST", "/me/account", {"name": name, "password": PASSWORD})
    install(page)
    player, line = api(page, "GET", "/me")["id"], winning_line("orkenvandring")
    deal_on_device(page, "orkenvandring", line[:3])
    page.add_init_script("WebSocket.prototype.send = () => {}")
    attempt = sit_down(page, game="orkenvandring", seed=SEED)
    play_out(page, line[:1])
    until(lambda: shelved(page, "waiting"))

    page.goto("/settings")
    sign_out = page.locator("[data-api='DELETE /session'] button")
    sign_out.click()
    page.click("#ask-unsent [value=no]")
    assert api(page, "GET", f"/attempts/{attempt['id']}")["seq"] == 1
    assert len(shelved(page, "games")) == 1
    sign_out.click()
    page.click("#ask-unsent [value=yes]")
    page.wait_for_url("/")
    assert shelved(page, "games") == shelved(page, "waiting") == []
    assert not [secret for secret in (name, player, attempt["id"]) if secret in str(kept(page))]

    api(page, "POST", "/session", {"name": name, "password": PASSWORD})
    deal_on_device(page, "orkenvandring", line[:3])
    page.goto("/settings")
    page.get_by_text("Delete me from the site").click()
    page.fill("[data-ask=ask-delete] input", PASSWORD)
    page.click("[data-ask=ask-delete] button")
    page.click("#ask-delete [value=yes]")
    page.wait_for_url("/")
    assert shelved(page, "games") == []
