"""One tap to a game, and what a practice game has beyond a ranked one."""

import pytest
from playwright.sync_api import expect

from tests.support.games import BLUNDER, DEAD_END, DEAD_END_SEED, SEED, hinted_line
from tests.support.services import until
from tests.support.table import PHONE, STILL, api, drawn, play_out, settled, sit_down

LINE = hinted_line()


def arrives(page, act):
    """The attempt that it leads to."""
    with page.expect_navigation():
        act()
    page.wait_for_selector("#board [data-card]")
    return settled(page)


def stored(page, attempt):
    return api(page, "GET", f"/attempts/{attempt['id']}")


def test_a_newcomer_plays_at_once_is_told_of_watchers_once_and_can_pause_and_come_back(open_page):
    page = open_page(**PHONE, **STILL)
    page.goto("/")
    first = arrives(page, page.locator(".primary:visible").tap)
    assert (first["ranked"], first["grade"]) == (False, "easy")
    with page.expect_response("**/me"):
        page.get_by_role("switch").uncheck()
    assert not api(page, "GET", "/me")["watchable"]
    with page.expect_response("**/pause"):
        page.tap("#pause")
    page.reload()
    expect(page.locator("#resume")).to_be_focused()
    expect(page.get_by_role("application")).to_have_count(0)
    with page.expect_response("**/pause"):
        page.keyboard.press("p")
    assert stored(page, first)["paused_milliseconds"] > 0
    page.goto("/")
    while not stored(page, first)["paused_at"]:
        page.wait_for_timeout(50)
    with page.expect_response("**/pause"):
        page.tap("#continue")
    assert not settled(page)["paused_at"]
    expect(page.get_by_role("application")).to_be_visible()
    expect(page.locator("#watchers")).to_be_hidden()
    page.evaluate("document.documentElement.dataset.clock = 'hidden'")
    expect(page.locator("#clock")).to_be_hidden()


def test_leaving_ends_only_a_game_that_was_begun_and_asks_only_about_a_long_one(open_page):
    page = open_page(**STILL)
    long = sit_down(page, *LINE[:20], game="yukon", seed=SEED)
    page.click("#same-deal")
    page.locator("#ask-leave").get_by_role("button", name="Cancel").click()
    page.click("#same-deal")
    short = arrives(page, page.get_by_role("button", name="Leave it").click)
    assert short["piles"] == long["piles"]
    play_out(page, LINE[:1])
    untouched = arrives(page, page.locator("#new-deal").click)
    assert arrives(page, lambda: page.keyboard.press("+"))["piles"] != untouched["piles"]
    assert [stored(page, each)["status"] for each in (long, short, untouched)] == ["lost", "lost", "playing"]


def test_the_key_for_a_new_deal_works_over_the_result(open_page):
    page = open_page(**STILL)
    ended = sit_down(page, game="yukon", seed=SEED)
    page.click("#more")
    page.click("#resign")
    page.locator("#ask-resign .primary").click()
    expect(page.locator("#result")).to_be_visible()
    assert arrives(page, lambda: page.keyboard.press("+"))["piles"] != ended["piles"]


def test_a_lost_game_leads_back_to_where_it_could_be_won(open_page, site):
    page = open_page(**STILL)

    def blunder_until_told():
        """A busy worker leaves the player with the simple hint, which has no verdict."""
        attempt = sit_down(page, *BLUNDER[:-1], game="yukon", seed=SEED)
        before = drawn(page)
        play_out(page, BLUNDER[-1:])
        page.click("#hint")
        hinted = "SELECT winnable FROM games_entry WHERE attempt_id = ? AND text = 'hint'"
        return until(lambda: site.sql(hinted, attempt["id"])) == [(False,)] and before

    before = until(blunder_until_told, 60)
    back = page.get_by_role("button", name="Go back there")
    back.wait_for(timeout=60_000)
    page.wait_for_timeout(600)  # A fresh offer ignores taps.
    assert arrives(page, back.click)["piles"] == before


@pytest.mark.parametrize(
    ("verdict", "way_on"), [("unwinnable_deal", "New deal"), ("unknown", "Same deal again")]
)
def test_a_lost_game_with_no_way_back_leads_to_another(open_page, verdict, way_on):
    page = open_page(**STILL)
    outlook = {"status": "done", "verdict": verdict, "lost_at": None}
    page.route("**/outlook", lambda route: route.fulfill(json=outlook))
    sit_down(page, *DEAD_END, game="freecell", seed=DEAD_END_SEED)
    expect(page.locator(".primary:visible")).to_have_text(way_on)


def test_options_are_remembered_and_a_deal_that_is_not_ready_is_no_dead_end(open_page):
    page = open_page(**STILL)
    api(page, "POST", "/attempts", {"game": "spider", "options": {"suits": 4}})
    page.goto("/practice")
    expect(page.locator("[name='options.suits']").last).to_have_value("4")
    not_ready = {"status": 409, "json": {"code": "deal_not_ready", "detail": ""}}
    page.route(
        "**/attempts",
        lambda route: (
            route.fulfill(**not_ready) if "winnable" in route.request.post_data else route.fallback()
        ),
    )
    page.goto("/")
    page.click("#just-play")
    assert arrives(page, page.get_by_role("button", name="Take any deal").click)["options"] == {"suits": 4}
