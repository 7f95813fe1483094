"""A replay's list of moves, and two games side by side."""

from playwright.sync_api import expect

from tests.support.games import SEED, hinted_line
from tests.support.table import PHONE, STILL, api, figure, sit_down

LINE = hinted_line()


def test_the_list_of_a_long_game_follows_the_replay_and_leads_it(open_page):
    page = open_page(**PHONE, **STILL)
    sit_down(page, *[LINE[0], "undo"] * 300, "resign", game="yukon", seed=SEED)
    current = page.locator("#move-list [aria-selected=true]")
    expect(current).to_contain_text("Gave up")
    expect(current).to_be_in_viewport()
    assert page.locator("#move-list [role=option]").count() < 30
    page.keyboard.press("Home")
    page.tap("#step-1")
    expect(figure(page, "moves")).to_have_text("1")
    page.tap("#forward")
    expect(current).to_contain_text("Took a move back")
    expect(current).to_be_in_viewport()


def test_two_games_open_where_they_part_and_go_on_in_step(open_page):
    page = open_page(**PHONE, **STILL)
    won = sit_down(page, *LINE, game="yukon", seed=SEED)
    lost = api(page, "POST", "/attempts", {"again": won["id"]})
    api(page, "POST", f"/attempts/{lost['id']}/moves", {"after": 0, "moves": [*LINE[:3], "undo", "resign"]})
    page.goto(f"/games/{lost['id']}/beside/{won['id']}")
    latest = page.locator(".latest")
    expect(page.locator("#parting")).to_have_text("They part at move 4")
    expect(latest.first).to_have_text("Next: Took a move back")
    page.tap("#forward")
    expect(page.locator(".so-far")).to_contain_text(["move 4", "move 4"])
    page.select_option("#pace", "played")
    page.keyboard.press("End")
    expect(latest).to_have_text(["Gave up", "Won"])
    page.tap("#parting")
    expect(page.locator(".so-far")).to_contain_text(["move 3", "move 3"])
