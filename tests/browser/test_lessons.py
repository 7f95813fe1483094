import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from games.lessons.lesson import lesson_for
from games.rules.registry import GAMES
from tests.support.table import PHONE, SIDEWAYS, STILL, api, drag, drawn, figure, play_out, point, tap

# Behind an open dialog, nothing can be pressed.
MAIN_BUTTONS = """() => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(".primary")]
    .filter((button) => button.checkVisibility({ visibilityProperty: true })).length"""
IS_CLEAR = """() => {
    const board = document.getElementById("board").getBoundingClientRect();
    return [...document.querySelectorAll("#coach, #toast:not([hidden])")].every((words) => {
        const { top, bottom, left } = words.getBoundingClientRect();
        const isApart = bottom <= board.top + 1 || top >= board.bottom - 1 || left >= board.right - 1;
        return isApart && words.scrollHeight <= words.clientHeight + 1;
    });
}"""


def main_buttons(page):
    return page.evaluate(MAIN_BUTTONS)


def winning_line(site, attempt):
    """Read directly, since a shell takes longer to start than a lesson takes to play."""
    query = "SELECT line FROM games_deal WHERE id = (SELECT deal_id FROM games_attempt WHERE id = ?)"
    with closing(sqlite3.connect(site.settings["KABAL_DATA_DIR"] / "kabal.sqlite3")) as database:
        return database.execute(query, [attempt["id"]]).fetchone()[0].split()


@pytest.mark.parametrize("game", GAMES)
def test_a_new_visitor_goes_through_a_lesson_to_a_won_game_and_never_sees_two_main_buttons(
    open_page, site, game
):
    site.wait_for_every_daily()
    page = open_page(**PHONE, **STILL)
    page.goto("/")
    assert main_buttons(page) <= 1
    page.tap(f"[data-lesson={game}]")
    for step in lesson_for(game).by_hand:
        expect(page.locator("#coach")).to_have_text(step.text)
        assert page.evaluate(IS_CLEAR)
        assert main_buttons(page) == 0
        play_out(page, [step.moves], drag)
    expect(page.locator("#result")).to_be_visible()
    assert main_buttons(page) == 1

    page.tap("#result .primary")
    page.wait_for_url("**/games/*")
    page.wait_for_selector("[data-card]")
    assert main_buttons(page) <= 1
    path = f"/attempts/{page.url.split('/')[-1]}"
    attempt = api(page, "GET", path)
    assert (attempt["game"], attempt["grade"], attempt["ranked"]) == (game, "easy", False)
    *line, last = winning_line(site, attempt)
    api(page, "POST", f"{path}/moves", {"after": 0, "moves": line})
    expect(figure(page, "moves")).to_have_text(str(len(line)))
    assert main_buttons(page) <= 1
    play_out(page, [last], drag)
    expect(page.locator("#result")).to_be_visible()
    assert api(page, "GET", path)["status"] == "won"
    assert main_buttons(page) == 1


def test_a_lesson_explains_an_illegal_move_and_turns_back_another_legal_one(open_page):
    page = open_page(**SIDEWAYS, **STILL)
    page.goto("/learn/klondike")
    page.wait_for_selector(".hinted")
    before = drawn(page)
    drag(page, "t1-t2")
    expect(page.locator("#toast")).to_contain_text("Columns build down in alternating colours.")
    assert page.evaluate(IS_CLEAR)
    page.touchscreen.tap(*point(page, "s"))
    expect(page.locator("#toast")).to_contain_text("That is allowed too.")
    assert drawn(page) == before
    expect(page.locator("[data-card=AH]")).to_contain_class("hinted")
    tap(page, "t1-f2")
    assert drawn(page)["f2"] == ["AH"]


def test_a_lesson_names_each_move_and_takes_the_keyboard_to_it(open_page):
    page = open_page(**STILL)
    page.goto("/learn/klondike")
    expect(page.locator("#announcements")).to_contain_text(
        "Your move: ace of hearts to the foundation of hearts."
    )
    page.keyboard.press("ArrowDown")
    for _ in range(4):
        page.keyboard.press("Enter")
    expect(page.locator("[data-pile=t4]")).to_be_focused()
    expect(page.locator("#announcements")).to_contain_text("Your move: 8 of hearts with 2 cards to column 3.")
    expect(page.locator("[data-card='8H']")).to_contain_class("cursor")


def test_a_lesson_explains_folded_rows_and_shows_no_ace_before_its_suit_is_chosen(open_page):
    page = open_page(**PHONE, **STILL)
    page.goto("/learn/orkenvandring")
    expect(page.get_by_text("each row runs over two lines")).to_be_visible()
    expect(page.locator(".ornament:visible")).to_have_count(2)
    play_out(page, [step.moves for step in lesson_for("orkenvandring").by_hand[:3]])
    expect(page.locator(".ornament:visible")).to_have_count(3)
    expect(page.get_by_text("each row runs over two lines")).to_be_hidden()


def test_a_lesson_is_offered_until_it_has_been_finished_on_this_device(open_page, site):
    site.wait_for_every_daily()
    page = open_page(**STILL)
    page.goto("/learn/yukon")
    page.get_by_role("link", name="Leave the lesson").click()
    page.get_by_role("link", name="Learn Yukon").click()
    page.wait_for_selector(".hinted")
    play_out(page, [step.moves for step in lesson_for("yukon").by_hand])
    expect(page.locator("#result")).to_be_visible()
    page.goto("/")
    expect(page.locator("[data-lesson=yukon]")).to_be_hidden()
    expect(page.locator("[data-lesson]:visible")).to_have_count(len(GAMES) - 1)
