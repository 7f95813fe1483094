"""Klondike on the table."""

import re
from functools import partial
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles.finders import find
from playwright.sync_api import expect

from games.rules.view import view
from tests.browser.modules import as_sent
from tests.browser.test_klondike_rules import BURIED_JACK, DEAD_STOCK, TENS, WAY_DOWN
from tests.browser.test_table import READABLE
from tests.support.daily import win_watched_and_ranked
from tests.support.games import SEED, dealt, klondike
from tests.support.long import long
from tests.support.staged import Stage
from tests.support.table import (
    PHONE,
    SIDEWAYS,
    STILL,
    api,
    drag,
    drawn,
    play_out,
    point,
    settled,
    sit_down,
    swipe,
    tap,
    waits_for_nothing,
)

LONGEST = "*AS *2S *3S *4S *5S *6S KS QH JS TH 9S 8H 7S 6H 5C 4H 3C 2H AC"


def tap_stock(page, times=1):
    at = point(page, "s")
    for _ in range(times):
        page.mouse.click(*at)


def expect_offer(page, kind):
    waits_for_nothing(page)
    expect(page.locator("#game")).to_have_attribute("data-offering", kind)


def by_keys(page, line):
    page.keyboard.press("m")
    for entry in line:
        waits_for_nothing(page)
        if page.locator("#resign[aria-disabled=true]").count():  # The game is finishing itself.
            return
        page.keyboard.insert_text(entry)
        page.keyboard.press("Enter")
    page.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("device", "play"), [(PHONE, partial(play_out, move=swipe)), long({}, by_keys)], ids=["touch", "keys"]
)
def test_the_daily_is_won_watched_live_and_ranked(open_page, site, device, play):
    win_watched_and_ranked(open_page, site, "klondike", device, play, finishes_itself=True)


def test_an_unseen_card_turns_at_once_and_gets_its_face_with_the_reply(open_page):
    page = open_page(**STILL)
    stage = Stage(page, klondike(**DEAD_STOCK))
    stage.hold()
    tap_stock(page)
    assert drawn(page)["w"] == ["??"]
    stage.release()
    expect(page.locator("[data-pile=w] [data-card='4H']")).to_be_visible()


def test_a_seen_card_shows_at_once_also_after_a_reload(open_page):
    page = open_page(**STILL)
    stage = Stage(page, klondike(**DEAD_STOCK), "draw", "draw", "draw", "redeal")
    stage.hold()
    tap_stock(page, 2)
    assert drawn(page)["w"] == ["4H", "4C"]


def test_fast_taps_through_a_redeal_lose_nothing(open_page):
    page = open_page(**PHONE)
    attempt = sit_down(page, game="klondike", seed=SEED, options={"draw": 3})
    at = point(page, "s")
    for _ in range(12):
        page.touchscreen.tap(*at)
    assert settled(page)["seq"] == 12
    api(page, "POST", f"/attempts/{attempt['id']}/moves", {"after": 12, "moves": ["resign"]})
    record = api(page, "GET", f"/attempts/{attempt['id']}/record")
    assert record["moves"][:-1] == ["draw"] * 8 + ["redeal"] + ["draw"] * 3


def test_taps_that_outrun_the_server_are_all_kept(open_page):
    page = open_page()
    stage = Stage(page, klondike(**DEAD_STOCK))
    stage.hold()
    tap_stock(page, 6)
    stage.release()
    waits_for_nothing(page)
    assert stage.log == ["draw"] * 3 + ["redeal"] + ["draw"] * 2
    assert drawn(page) == as_sent(view(stage.game))["piles"]


def outline(symbol):
    return ElementTree.parse(find("games/deck.svg")).find(f".//*[@id='{symbol}']/*").get("d")


def test_a_spent_stock_looks_spent_and_says_so(open_page):
    page = open_page(**STILL)
    stage = Stage(page, klondike(options={"redeals": 1}, **DEAD_STOCK), "draw", "draw", "draw")
    stock = page.locator("[data-pile=s]")
    expect(stock).to_have_accessible_name("The stock: empty, 1 redeal left")
    expect(stock.locator(".emblem path")).to_have_attribute("d", outline("again"))
    tap_stock(page, 5)
    expect(page.locator("#toast")).to_have_text("The stock is spent: no redeals are left.")
    expect(stock).to_have_accessible_name("The stock: spent")
    expect(stock.locator(".emblem path")).to_have_attribute("d", outline("dead"))
    waits_for_nothing(page)
    assert stage.log == ["redeal", "draw", "draw", "draw"]


def test_an_endless_stock_is_called_only_when_its_last_card_has_been_seen(open_page):
    page = open_page(**STILL)
    Stage(page, klondike(**DEAD_STOCK))
    tap_stock(page, 2)
    expect_offer(page, "")
    tap_stock(page)
    expect_offer(page, "dead-end")
    page.reload()
    expect_offer(page, "dead-end")


def test_a_way_back_down_is_no_dead_end_and_is_hinted(open_page):
    page = open_page(**STILL)
    Stage(page, klondike(**WAY_DOWN, t2="*KD 4D"))
    expect_offer(page, "")
    page.click("#hint")
    expect(page.locator("#toast")).to_have_text(
        "Hint: 5 of spades to column 1. It leads to a move that turns a card."
    )


def test_a_dead_end_does_not_offer_to_end_the_game_while_a_card_can_be_put_back(open_page):
    page = open_page(**STILL)
    Stage(page, klondike(**WAY_DOWN), "f1-t1")
    expect_offer(page, "put-back")


def test_a_hint_to_draw_lights_the_stock(open_page):
    page = open_page(**STILL)
    Stage(page, klondike(**DEAD_STOCK))
    page.click("#hint")
    expect(page.locator("#toast")).to_have_text("Hint: draw from the stock. It brings new cards.")
    expect(page.locator("[data-pile=s] .hinted")).to_be_visible()


def test_the_top_of_the_waste_always_shows_and_is_the_only_card_to_pick_up(open_page):
    page = open_page(**PHONE, **STILL)
    stage = Stage(page, klondike(options={"draw": 3}, t7="9D", w="KD QD JD 4S 3S 2S", s="AS"))
    page.touchscreen.tap(*point(page, "s"))
    for top in ("AS", "2S", "3S", "4S", "JD"):
        waits_for_nothing(page)
        if top in ("3S", "JD"):
            page.reload()
        page.wait_for_selector(f"[data-card='{top}']")
        readable = [card for card, height in page.evaluate(READABLE) if height and card in drawn(page)["w"]]
        assert readable == drawn(page)["w"][-3:]
        waste = page.locator("[data-pile=w]").bounding_box()
        page.mouse.move(waste["x"] + 5, waste["y"] + 20)
        page.mouse.down()
        page.mouse.move(waste["x"] + 5, waste["y"] + 50)
        expect(page.locator(".held")).to_have_attribute("data-card", top)
        page.mouse.up()
        if top != "JD":
            swipe(page, "w-f1")
    assert stage.log == ["draw"] + ["w-f1"] * 4


def test_an_undone_draw_lies_face_down_and_cannot_be_played(open_page):
    page = open_page(**STILL)
    stage = Stage(page, klondike(t7="9D", s="4C AS"))
    tap_stock(page)
    page.wait_for_selector("[data-card=AS]")
    page.click("#undo")
    assert drawn(page)["s"] == ["??", "??"]
    page.keyboard.press("m")
    page.keyboard.type("s-f1\n")
    expect(page.locator("#toast")).to_contain_text("That names no face-up card")
    waits_for_nothing(page)
    assert stage.log == ["draw", "undo"]


def test_an_undone_redeal_brings_the_waste_back_and_can_be_used_again(open_page):
    page = open_page(**STILL)
    stage = Stage(page, klondike(options={"redeals": 1}, t7="9D", w="4C AS 2H"))
    tap_stock(page)
    page.click("#undo")
    assert drawn(page)["w"] == ["4C", "AS", "2H"]
    tap_stock(page)
    waits_for_nothing(page)
    assert stage.log == ["redeal", "undo", "redeal"]


def test_a_card_that_is_brought_down_stays_down(open_page):
    page = open_page(**PHONE, **STILL)
    stage = Stage(page, klondike("JS JH QD QC", t1="KS QH", t2="KH QS", t3="KD", t4="KC"))
    tap(page, "f1-t1")
    expect_offer(page, "finish")
    assert stage.log == ["f1-t1"]


def test_the_game_finishes_itself_when_the_last_hidden_card_turns(open_page):
    page = open_page()
    stage = Stage(page, klondike("JS QH QD QC", t1="*KS QS", t2="KH", t3="KD", w="KC"))
    page.mouse.click(*point(page, "t2"))
    drag(page, "t1-f1")
    expect(page.locator("#game")).to_have_attribute("data-status", "won")
    assert len(stage.log) == 5


def test_a_finish_through_the_stock_waits_to_be_asked_and_says_its_cost(open_page):
    page = open_page(**STILL)
    stage = Stage(page, klondike(TENS, **BURIED_JACK))
    drag(page, "t5-f3")
    expect_offer(page, "finish")
    cost = int(re.search(r"It takes (\d+) moves", page.locator("[data-offer=finish]").inner_text())[1])
    page.keyboard.press("f")
    expect(page.locator("#game")).to_have_attribute("data-status", "won")
    waits_for_nothing(page)
    assert len(stage.log) == 1 + cost


def test_a_finish_draws_the_cards_that_have_not_been_seen(open_page):
    page = open_page()
    stage = Stage(page, klondike("TS QH QD QC", t1="KH", s="KD JS KC QS KS"))
    expect_offer(page, "finish")
    page.keyboard.press("f")
    expect(page.locator("#game")).to_have_attribute("data-status", "won")
    waits_for_nothing(page)
    assert stage.game.is_won


def test_no_finish_is_offered_on_faces_that_are_still_on_their_way(open_page):
    page = open_page(**STILL)
    stage = Stage(page, klondike("TS KH KD KC", {"draw": 3, "redeals": 0}, s="KS QS JS"))
    stage.hold()
    tap_stock(page)
    expect(page.locator("#game")).to_have_attribute("data-offering", "")


def test_the_stock_and_the_waste_are_played_and_announced_by_keyboard(open_page):
    page = open_page(**STILL)
    stage = Stage(page, klondike(t1="9S", t7="7D", s="8H 4C"))
    said = page.locator("#announcements p")
    for keys, words in (
        (["d"], "4 of clubs turns up in the waste."),
        (["s", "Enter"], "8 of hearts turns up in the waste."),
        (["w", "Enter"], "8 of hearts to column 1. The waste shows 4 of clubs."),
        (["d"], "The waste is turned over."),
        (["d"], "The waste shows 4 of clubs. The stock is empty."),
    ):
        for key in keys:
            page.keyboard.press(key)
        expect(said.filter(has_text=words)).to_have_count(1)
    expect(page.locator("[data-pile=w]")).to_be_focused()
    waits_for_nothing(page)
    assert stage.log == ["draw", "draw", "w-t1", "redeal", "draw"]


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_the_longest_column_and_a_fan_of_three_can_be_read_on_a_small_phone(open_page, screen):
    page = open_page(**screen, **STILL)
    Stage(page, klondike(options={"draw": 3}, t1=LONGEST, t7="9D", w="TD QD TC"))
    assert [card for card, height in page.evaluate(READABLE) if height < 15] == []


def test_both_options_are_chosen_in_the_practice_room(open_page):
    page = open_page(**STILL)
    page.goto("/practice")
    form = page.locator("[data-practice=klondike]")
    form.locator("summary").click()
    form.get_by_label("Draw three").check()
    form.get_by_label("Redeals").select_option("2")
    form.get_by_label("Seed").fill(SEED)
    form.get_by_role("button", name="New deal").click()
    page.wait_for_selector("[data-card]")
    assert settled(page)["options"] == dealt("klondike", draw=3, redeals=2).rules.options
