"""Pyramid on the table, and what its modules conclude by themselves."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.modules import page_of
from tests.browser.test_klondike import expect_offer
from tests.games.rules.test_pyramid import pyramid
from tests.support.daily import win_watched_and_ranked
from tests.support.long import long
from tests.support.staged import Stage
from tests.support.table import PHONE, STILL, by_hand, play_out, point, swipe, tap, waits_for_nothing

THREE_ROWS = {"p1": "5H", "p2": "QS", "p3": "2D", "p4": "8S", "p5": "KC", "p6": "5C"}


def cards(page, selector):
    return page.locator(selector).evaluate_all("(all) => all.map((card) => card.dataset.card)")


def by_keys(page, line):
    for entry in line:
        if entry in ("draw", "redeal"):
            page.keyboard.press("d")
            continue
        source, _, target = by_hand(entry)
        point(page, "s")  # Waits for its card to turn up.
        for pile in [source] if target == "f1" else [source, target]:
            for _ in range(12):
                page.keyboard.press("n")
                if page.evaluate("document.activeElement.dataset.pile") == pile:
                    break
            page.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("device", "play"), [(PHONE, partial(play_out, move=tap)), long({}, by_keys)], ids=["touch", "keys"]
)
def test_the_daily_is_won_watched_live_and_ranked(open_page, site, device, play):
    win_watched_and_ranked(open_page, site, "pyramid", device, play)


@pytest.mark.parametrize(("entry", "move"), [("p1+w", tap), ("w+p1", swipe)], ids=["tapped", "dragged"])
def test_the_top_of_the_waste_wins_when_the_stock_is_spent(open_page, entry, move):
    page = open_page(**PHONE, **STILL)
    stage = Stage(page, pyramid(0, p1="4C", w="2S 7H 9D"))
    expect_offer(page, "")
    page.touchscreen.tap(*point(page, "draw"))
    expect(page.locator("#toast")).to_have_text("The stock is spent: no redeals are left.")
    move(page, entry)
    expect(page.locator("#game")).to_have_attribute("data-status", "won")
    waits_for_nothing(page)
    assert stage.log == ["p1+w"]


def test_a_tap_chooses_a_card_and_only_the_button_draws(open_page):
    page = open_page(**PHONE, **STILL)
    stage = Stage(page, pyramid(**THREE_ROWS, s="3C 8D"))
    button = page.locator("[data-button]")

    def touch(*piles):
        for pile in piles:
            page.touchscreen.tap(*point(page, pile))

    assert cards(page, "[data-pile^=p] .dimmed") == ["5H", "QS", "2D"]
    assert page.locator(".legend span").count() == 6
    assert min(button.bounding_box()[side] for side in ("width", "height")) > 64
    touch("s")
    assert [cards(page, each) for each in (".chosen", ".offered", ".partner")] == [
        ["8D"],
        ["5C"],
        ["5H", "5C"],
    ]
    touch("s")
    assert cards(page, ".chosen") == []
    touch("s", "p1")
    expect(page.locator("#toast")).to_contain_text("5 of hearts is still covered.")
    touch("s", "p2")
    touch("s", "p5", "draw")  # A king goes at one tap, whatever was chosen.
    expect(button).to_contain_text("Draw 2 redeals left")
    button.dispatch_event("click")  # As a screen reader presses it.
    expect(button).to_contain_text("Turn over")
    touch("draw")
    expect(button).to_have_accessible_name("The stock's button: Draw, 1 redeal left")
    waits_for_nothing(page)
    assert stage.log == ["p5-f1", "draw", "draw", "redeal"]


def test_pairs_are_typed_and_announced_and_the_arrows_pass_by_empty_places(open_page):
    page = open_page(**STILL)
    stage = Stage(page, pyramid(**THREE_ROWS, s="AC 3C"))
    said = page.locator("#announcements p")
    page.keyboard.press("m")
    for typed, words in (
        ("p4+s", "8 of spades and 3 of clubs add up to 11, not 13."),
        ("kc", "Taken away: king of clubs."),
        ("5c 8s", "Taken away: 8 of spades, 5 of clubs. Now free: queen of spades, 2 of diamonds."),
        ("2d", "2 of diamonds has no free jack to go with."),
        ("draw", "The stock shows ace of clubs."),
        ("s+p2", "Taken away: queen of spades, ace of clubs. The stock is empty."),
    ):
        page.keyboard.type(f"{typed}\n")
        expect(said.filter(has_text=words)).to_have_count(1)
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowDown")
    expect(page.locator("[data-pile=p3]")).to_be_focused()
    for key in ("ArrowDown", "End", "Enter"):
        page.keyboard.press(key)
    waits_for_nothing(page)
    assert stage.log == ["p5-f1", "p4+p6", "draw", "p2+s", "redeal"]


def test_a_dead_end_is_called_once_the_stock_has_been_seen_and_cannot_help(modules):
    cases = [
        (pyramid(p1="4C", s="2S 7H 6D"), ["draw"], False),
        (pyramid(99, p1="4C", s="2S 7H 6D"), ["draw"] * 2, True),
        (pyramid(1, p1="4C", w="9D 2S"), [], False),
        (pyramid(0, p1="4C", w="9D 2S"), [], True),
        (pyramid(0, p1="4C", w="9D 2S", s="JH"), [], False),
        (pyramid(p1="9C", p2="4C", w="2S"), [], True),
    ]
    found = modules.ask("deadEnd", *(page_of(game, log) for game, log, _ in cases))
    assert [bool(each) for each in found] == [is_dead for *_, is_dead in cases]


def test_a_hint_does_not_cover_the_stock_on_a_small_phone(open_page):
    page = open_page(**PHONE, **STILL)
    Stage(page, pyramid(p1="4C", s="9D 2S"))
    page.click("#hint")
    expect(page.locator("#toast")).to_contain_text("Hint")
    note, stock = (page.locator(each).bounding_box() for each in ("#toast", "[data-pile=s]"))
    assert note["y"] >= stock["y"] + stock["height"]
