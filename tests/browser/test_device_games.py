"""Practice that the device deals, judges and keeps, and how it reaches the server."""

import json
from urllib.parse import quote

from playwright.sync_api import expect

from games.rules.game import replay
from games.rules.record import read_record
from games.rules.view import view
from tests.browser.modules import as_sent
from tests.support.games import SEED, dealt, hinted_line, winning_line
from tests.support.table import STILL, api, drag, drawn, figure, play_out, waits_for_nothing

SIGN_OF_LIFE = "**/manifest.webmanifest"
UPLOADS = "**/api/v1/attempts/offline"
# A worker's requests pass by Playwright's routes.
UNKEPT = STILL | {"service_workers": "block"}


def deal(page, game, **wish):
    page.goto("about:blank")
    page.goto(f"/offline/{game}#deal={quote(json.dumps(wish))}")
    page.wait_for_selector("#game[data-waiting]")


def enter(page, *entries):
    for entry in entries:
        page.locator("#typed").evaluate("(to, entry) => (to.value = entry, to.form.requestSubmit())", entry)
        waits_for_nothing(page)


def resign(page):
    page.click("#more")
    page.click("#resign")
    page.click("#ask-resign .primary")
    expect(page.locator("#result")).to_be_visible()


def sync(page):
    page.evaluate(
        """async () => {
            const beside = document.querySelector("script[src$='site.js']").src;
            await (await import(new URL("../games/offline/sync.js", beside))).sync();
        }"""
    )


def history(page):
    return api(page, "GET", f"/players/{api(page, 'GET', '/me')['id']}")["games"]


def test_three_results_are_stored_once_though_the_line_drops_and_a_reply_is_lost(open_page):
    page, line = open_page(**UNKEPT), winning_line("pyramid")
    page.route(UPLOADS, lambda route: route.abort())
    deal(page, "yukon", seed=SEED)
    sync(page)
    assert not page.context.cookies()  # With nothing to send, no guest is made.
    drag(page, hinted_line()[0])
    page.route(SIGN_OF_LIFE, lambda route: route.abort())
    page.click("#new-deal")
    expect(figure(page, "moves")).to_have_text("0")
    page.wait_for_selector("#game[data-waiting]:not([data-leaving])")
    resign(page)

    deal(page, "pyramid", seed=SEED)
    enter(page, *line[:-1])
    page.context.set_offline(True)
    enter(page, line[-1])
    expect(page.locator("#result")).to_contain_text("Solved!")
    expect(page.locator("[data-fate=waiting]")).to_be_visible()

    statuses = []

    def lose_the_first_reply(route):
        response = route.fetch()
        statuses.append(response.status)
        route.fulfill(response=response) if len(statuses) > 1 else route.abort()

    page.route(UPLOADS, lose_the_first_reply)
    page.context.set_offline(False)
    expect(page.locator("#stored-game")).to_be_visible()
    assert statuses == [201, 200, 201, 201]
    assert sorted(each["status"] for each in history(page)) == ["lost", "lost", "won"]
    page.unroute(SIGN_OF_LIFE)
    page.click("#result .next")
    page.wait_for_url("**/games/*")  # The server deals again.


def test_a_game_with_options_resumes_follows_another_tab_and_is_offered_at_home(open_page):
    options = {"decks": 2, "redeals": 0}
    page, line = open_page(**UNKEPT), hinted_line("orkenvandring", **options)[:4]
    deal(page, "orkenvandring", seed=f" {SEED} ", options=options)
    expect(page.locator(".game-head p")).to_have_text("Practice · Redeals: 0 · Double")
    expect(page.locator(".figures")).to_contain_text("/96")
    expect(page.locator("#redeal, .fold, [data-figure=redeals]")).to_have_count(0)
    play_out(page, line[:2])
    page.click("#hint")
    expect(page.locator("#toast")).to_contain_text("Hint:")

    other = page.context.new_page()
    other.goto("/")
    other.click("#continue")
    expect(figure(other, "moves")).to_have_text("5")
    enter(other, *line[2:], "undo")
    expect(figure(page, "moves")).to_have_text("8")
    page.click("#pause")
    page.wait_for_selector(".paused")
    page.click("#resume")
    assert drawn(page) == as_sent(view(replay(dealt("orkenvandring", **options), line[:3]))["piles"])
    page.click("#same-deal")
    expect(figure(page, "moves")).to_have_text("0")
    page.wait_for_selector("#game[data-waiting]")
    assert drawn(page) == as_sent(view(dealt("orkenvandring", **options))["piles"])


def test_games_wait_for_their_own_player_and_a_refused_one_is_kept(open_page):
    page, account = open_page(**UNKEPT), {"password": "grantre og furu"}
    account["name"] = api(page, "POST", "/me/account", account) and api(page, "GET", "/me")["name"]
    page.route(UPLOADS, lambda route: route.abort())
    deal(page, "yukon", seed=SEED)
    resign(page)
    page.goto("/settings")
    api(page, "DELETE", "/session")
    page.reload()
    page.unroute(UPLOADS)
    api(page, "POST", "/players", {"token": False})
    sync(page)
    assert history(page) == []

    refusal = {"code": "illegal_move", "detail": "The rules have changed."}
    page.route(UPLOADS, lambda route: route.fulfill(status=422, json=refusal))
    api(page, "POST", "/session", account)
    sync(page)
    page.goto("/practice")
    expect(page.locator("#device-notices")).to_contain_text(refusal["detail"])
    with page.expect_download() as download:
        page.click("#device-notices a")
    assert read_record(download.value.path().read_bytes()).end().given_up


def test_a_guests_unfinished_game_follows_it_into_an_account(open_page):
    owner, page, account = open_page(**UNKEPT), open_page(**UNKEPT), {"password": "grantre og furu"}
    api(owner, "POST", "/me/account", account)
    api(page, "POST", "/players", {"token": False})
    deal(page, "yukon", seed=SEED)
    enter(page, hinted_line()[0])
    sync(page)
    api(page, "POST", "/session", account | {"name": api(owner, "GET", "/me")["name"]})
    sync(page)
    page.goto("/practice")
    expect(page.locator("#unfinished-on-device a")).to_contain_text("Yukon")
