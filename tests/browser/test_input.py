"""Fingers and mice."""

import pytest
from playwright.sync_api import expect

from games.rules.registry import GAMES
from tests.support.games import SEED, hinted_line, last_stretch, winning_line, yukon
from tests.support.long import long_except
from tests.support.staged import Stage
from tests.support.table import (
    PHONE,
    STILL,
    drag,
    drawn,
    figure,
    play_out,
    point,
    settled,
    sit_down,
    tap,
    waits_for_nothing,
)

LINE = hinted_line()
FIFTEEN = "8H KS 2C QD 3S JH 4D TC 5S 6H 7D KD QS JC 5C"
RECORD_WHAT_IS_SENT = """() => {
    window.sent = [];
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) { sent.push(text); send.call(this, text); };
}"""


@pytest.mark.parametrize("game", long_except(GAMES, "yukon", "orkenvandring"))
def test_a_game_is_won_by_touch(open_page, game):
    page = open_page(**PHONE)
    start, rest = last_stretch(game)
    sit_down(page, *start, game=game, seed=SEED)
    play_out(page, rest, tap)
    expect(page.locator("#result")).to_contain_text("Solved!")
    assert settled(page)["seq"] == len(winning_line(game))


@pytest.mark.long
def test_a_game_is_won_by_dragging_with_the_mouse(open_page):
    page = open_page()
    sit_down(page, game="orkenvandring", seed=SEED)
    play_out(page, hinted_line("orkenvandring"), drag)
    assert settled(page)["status"] == "won"


@pytest.mark.parametrize("game", long_except(GAMES, "yukon"))
def test_dragging_a_card_down_neither_scrolls_nor_reloads(open_page, game):
    page = open_page(**PHONE)
    sit_down(page, game=game, seed=SEED)
    page.evaluate(
        """window.events = [];
        for (const n of ["scroll", "pointercancel"]) addEventListener(n, () => events.push(n), true)"""
    )
    x, y = point(page, next(pile for pile, cards in drawn(page).items() if cards))
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    for down in range(20, 301, 20):
        touch.send(
            "Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": x, "y": y + down}]}
        )
    expect(page.locator(".held")).to_have_css("transform", "matrix(1, 0, 0, 1, 0, 300)")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.evaluate("events") == []
    assert page.evaluate("scrollY") == 0
    expect(page.locator("html")).to_have_css("overscroll-behavior-y", "none")


def test_a_near_miss_lands_on_the_legal_column_and_a_far_one_returns(open_page):
    page = open_page(**STILL)
    stage = Stage(page, yukon(t1=" ".join(FIFTEEN.split()[:12]), t3="9C", t4="9D", t7="7S"))
    lead, before = page.locator("[data-card='8H']"), drawn(page)
    home, legal, illegal = (
        page.locator(f"[data-card='{card}']").bounding_box() for card in ("8H", "9C", "9D")
    )

    def carry(dx, dy):
        page.mouse.move(home["x"] + 3, home["y"] + 3)
        page.mouse.down()
        page.mouse.move(home["x"] + 3 + dx, home["y"] + 3 + dy)
        held = lead.bounding_box()
        assert held["x"] == pytest.approx(home["x"] + dx, abs=1)
        assert held["y"] == pytest.approx(home["y"] + dy, abs=1)
        assert page.locator(".held").count() == 12
        page.mouse.up()

    carry(illegal["x"] + 2 * home["width"] - home["x"], 300)
    assert drawn(page) == before
    assert lead.bounding_box() == home
    carry(0.4 * legal["x"] + 0.6 * illegal["x"] - home["x"], 10)
    waits_for_nothing(page)
    assert stage.log == ["t1:12-t3"]


def test_one_tap_sends_an_ace_up_and_several_places_light_up(open_page):
    page = open_page(**PHONE, **STILL)
    stage = Stage(page, yukon(t1="AS", t2="8H", t3="9C", t4="9S", t7="7D"))
    page.touchscreen.tap(*point(page, "t1"))
    page.touchscreen.tap(*point(page, "t2"))
    expect(page.locator(".offered")).to_have_count(2)
    page.touchscreen.tap(*point(page, "t4"))
    waits_for_nothing(page)
    assert stage.log == ["t1-f1", "t2-t4"]


def test_a_gap_fetches_its_card_and_shows_its_partner(open_page):
    page = open_page(**STILL)
    sit_down(page, "d13-d1", "a5-a1", game="orkenvandring", seed="kabal")
    page.mouse.move(*point(page, "a5"))
    expect(page.locator(".partner")).to_have_attribute("data-card", "QS")
    page.mouse.click(*point(page, "a5"))
    assert settled(page)["piles"]["a5"] == ["QS"]


def test_the_first_undo_in_a_ranked_game_asks_once(open_page):
    page = open_page(**STILL)
    move = next(move for move in sit_down(page, daily="orkenvandring")["legal"])
    drag(page, move)
    page.click("#undo")
    page.get_by_role("button", name="Cancel").click()
    assert settled(page)["clean"]
    page.click("#undo")
    page.locator("#ask-undo").get_by_role("button", name="Undo").click()
    expect(figure(page, "moves")).to_have_text("2")
    drag(page, move)
    page.click("#undo")
    assert settled(page)["moves"] == 4


def test_an_undo_while_fifteen_cards_fly_leaves_the_table_right(open_page):
    page = open_page()
    stage = Stage(page, yukon(t1=f"*AH {FIFTEEN}", t3="9C", t7="7S"))
    page.wait_for_function("() => !document.getAnimations().length")
    before, place = drawn(page), page.locator("[data-card='5C']").bounding_box()
    page.mouse.click(*point(page, "t1", 15))
    page.wait_for_timeout(50)
    page.keyboard.press("u")
    waits_for_nothing(page)
    page.wait_for_function("() => !document.getAnimations().length")
    assert stage.log == ["t1:15-t3", "undo"]
    assert drawn(page) == before
    assert page.locator("[data-card='5C']").bounding_box() == place


def test_input_during_auto_finish_only_skips_to_its_end(open_page):
    page = open_page()
    page.clock.install()
    first = 1 + max(index for index, move in enumerate(LINE) if "-t" in move)
    sit_down(page, *LINE[:first], game="yukon", seed=SEED)
    source = next(pile for pile, cards in drawn(page).items() if cards)
    start, end = point(page, source), point(page, "t7")
    page.evaluate(RECORD_WHAT_IS_SENT)
    expect(page.get_by_role("button", name="Send them up")).to_be_visible()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)  # Holds the cards in mid-flight.
    page.keyboard.press("f")
    assert int(figure(page, "placed").text_content()) < 52
    page.keyboard.press("u")
    assert figure(page, "placed").text_content() == "52"
    page.mouse.click(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()
    page.clock.resume()
    expect(page.locator("#result")).to_contain_text("Solved!")
    attempt = settled(page)
    assert attempt["status"] == "won"
    assert attempt["moves"] == len(LINE)
    assert attempt["clean"]
    assert len(set(page.evaluate("sent"))) == 1


def test_a_double_tap_makes_one_move_and_a_sliding_tap_counts(open_page):
    page = open_page(**STILL)
    sit_down(page, *hinted_line("orkenvandring")[:6], game="orkenvandring", seed=SEED)
    x, y = point(page, "b12")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + 9)
    page.mouse.up()
    page.mouse.click(x, y + 9)
    assert settled(page)["moves"] == 7


@pytest.mark.parametrize("game", long_except(GAMES, "yukon"))
def test_a_second_hint_in_the_same_position_costs_nothing(open_page, game):
    page = open_page(**STILL)
    sit_down(page, game=game, seed=SEED)
    page.dblclick("#hint")
    expect(page.locator(".hinted").first).to_be_visible()
    page.keyboard.press("h")
    assert settled(page)["moves"] == 3


@pytest.mark.parametrize("game", long_except(GAMES, "yukon", "klondike"))
def test_after_a_reload_undo_does_not_wait_for_the_server(open_page, game):
    page = open_page(**STILL)
    attempt = sit_down(page, *winning_line(game)[:3], game=game, seed=SEED)
    page.context.set_offline(True)
    for _ in range(3):
        page.keyboard.press("u")
    assert drawn(page) == attempt["piles"]


def test_a_card_dropped_on_any_foundation_finds_its_own(open_page):
    page = open_page(**STILL)
    stage = Stage(page, yukon(t1="AS", t7="7D"))
    drag(page, "t1-f4")
    waits_for_nothing(page)
    assert stage.log == ["t1-f1"]
