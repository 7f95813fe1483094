from playwright.sync_api import expect

from games.rules.registry import GAMES
from tests.support.downloads import MOST_BYTES, downloads
from tests.support.table import PHONE, STILL, api

BOTTOMS = "(all) => all.map((each) => each.getBoundingClientRect().bottom)"


def test_a_phone_shows_every_daily_and_its_state_at_once_and_one_tap_starts_one(open_page, site):
    site.wait_for_every_daily()
    page, (won, lost, begun, new, *_) = open_page(locale="nb-NO", **PHONE, **STILL), GAMES
    api(page, "POST", "/attempts", {"daily": begun})
    today = site.http.get("/api/v1/dailies").json()["dailies"][0]["date"]
    line = site.python(f"print(Deal.objects.get(game={won!r}, date={today!r}).line)")
    for game, moves in ((won, line.split()), (lost, ["resign"])):
        attempt = api(page, "POST", "/attempts", {"daily": game})
        api(page, "POST", f"/attempts/{attempt['id']}/moves", {"after": 0, "moves": moves})
    page.goto("/")
    for game, state in {won: "won", lost: "lost", begun: "playing", new: "new"}.items():
        expect(page.locator(f"[data-daily={game}] [data-state={state}]")).to_be_visible()
    bottoms = page.locator("[data-daily]").evaluate_all(BOTTOMS)
    assert len(bottoms) == len(GAMES)
    assert max(bottoms) <= PHONE["viewport"]["height"]
    page.locator(f"[data-daily={new}] [data-api] button").tap()
    page.wait_for_selector("#board [data-card]")
    assert api(page, "GET", f"/attempts/{page.url.split('/')[-1]}")["ranked"]


def test_a_page_that_lists_the_games_is_light_and_loads_the_scripts_of_none(open_page):
    for path in ("/", "/practice", "/friends", "/leaderboard"):
        loaded = downloads(open_page(locale="nb-NO"), path)
        assert loaded.size <= MOST_BYTES, path
        assert loaded.games == set(), path
