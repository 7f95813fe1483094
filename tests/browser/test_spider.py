"""Spider on the table, and what its modules conclude by themselves."""

from functools import partial

import pytest
from playwright.sync_api import expect

from games.rules.notation import card_move
from tests.browser.modules import page_of
from tests.browser.test_klondike import expect_offer
from tests.games.rules.layouts import layout
from tests.games.rules.test_spider import finished, run, spider
from tests.support.daily import win_watched_and_ranked
from tests.support.long import long
from tests.support.staged import Stage
from tests.support.table import PHONE, STILL, drawn, figure, play_out, point, swipe, waits_for_nothing

# Says where each card that now lies in a pile lay before.
NOTE_PILES = """() => document.querySelectorAll("#board .card").forEach((card) => {
    card.from = card.parentNode.dataset.pile;
})"""


def columns(*cards):
    return {f"t{n}": column for n, column in enumerate(cards, 1)}


def open_spider(**piles):
    """One suit, with every card named and none hidden."""
    return layout("spider", "t1", {"suits": 1}, **piles)


LAST_ROW = run("T", "A")
TIDY = columns(run("K", "J"), run("K", "Q"), "JS TS", "9S 8S", "7S 6S", "5S 4S", "3S", "2S", "AS")
# No card on top is one rank from another.
SHUT = columns("QS KS", "TS JS", "8S 9S", "6S 7S", "4S 5S", "2S 3S", "AS", "AS", "KS", "KS")


def by_keys(page, line):
    for entry in line:
        if entry == "draw":
            page.keyboard.press("d")
            continue
        source, count, target = card_move(entry)
        point(page, source, count), point(page, target)  # Waits for cards to turn up.
        for key in [source[-1], *["ArrowUp"] * (count - 1), "Shift+Enter", target[-1], "Enter"]:
            page.keyboard.press(key)


@pytest.mark.parametrize(
    ("device", "play"), [(PHONE, partial(play_out, move=swipe)), long({}, by_keys)], ids=["touch", "keys"]
)
def test_the_daily_is_won_watched_live_and_ranked(open_page, site, device, play):
    win_watched_and_ranked(open_page, site, "spider", device, play)


def test_the_last_run_wins_at_once_and_is_seen_to_leave(open_page):
    page = open_page()
    stage = Stage(page, open_spider(t1=run("K", "3"), t2="2S AS", **finished(7)))
    stage.hold()
    page.wait_for_function("() => !document.getAnimations().length")
    flights = page.evaluate(
        """() => {
            document.querySelector("[data-pile=t2] .card").click();
            return [...document.querySelectorAll("[data-pile=f8] .card")]
                .map((card) => card.getAnimations()[0].effect.getTiming().duration);
        }"""
    )
    assert len(set(flights)) == 13
    assert flights == sorted(flights, reverse=True)  # The ace goes first.
    expect(page.locator("#game")).to_have_attribute("data-status", "won")
    expect(figure(page, "placed")).to_have_text("104")
    stage.release()
    waits_for_nothing(page)
    assert stage.log == ["t2:2-t1"]


def test_a_refused_draw_points_at_the_empty_column_unless_too_few_cards_are_left(open_page):
    page = open_page(**PHONE, **STILL)
    stage = Stage(page, open_spider(**TIDY | {"t4": "", "t10": TIDY["t4"]}, s=LAST_ROW, **finished(6)))
    stock = page.locator("[data-pile=s]")
    expect(stock).to_have_accessible_name("The stock: 1 row left")
    expect(stock.locator(".count")).to_have_text("×1")
    page.touchscreen.tap(*point(page, "s"))
    expect(page.locator(".mistaken")).to_have_attribute("data-pile", "t4")
    expect(page.locator("#toast")).to_have_text("Each column needs a card before you draw. Fill column 4.")
    expect_offer(page, "")
    assert stage.log == []

    page = open_page(**PHONE, **STILL)
    stage = Stage(page, open_spider(t1=run("K", "J"), s=LAST_ROW, **finished(7)))
    page.touchscreen.tap(*point(page, "s"))
    expect(page.locator("[data-pile=s]")).to_have_accessible_name("The stock: empty")
    waits_for_nothing(page)
    assert stage.log == ["draw"]


def test_a_draw_that_completes_a_run_moves_the_right_copies_and_says_so(open_page):
    page = open_page(**STILL)
    tops = columns("5H", run("K", "2"), "5H", "5H", "5H", "9H", "9H", "9H", "9H", "KH")
    stage = Stage(page, spider(2, "t10", **tops, s="3H 3H 3H 3H 7H 7H 7S 7S AS 5S"))

    def sources(pile):
        return page.locator(f"[data-pile={pile}] .card").evaluate_all("(all) => all.map((card) => card.from)")

    page.keyboard.press("d")  # The run leaves with the reply, since its ace had not been seen.
    expect(page.locator("#announcements")).to_contain_text("A finished run of spades.")
    expect(figure(page, "placed")).to_have_text("13")
    page.keyboard.press("u")
    waits_for_nothing(page)
    page.reload()
    page.wait_for_selector("[data-card]")
    stage.hold()
    page.evaluate(NOTE_PILES)
    page.keyboard.press("d")
    assert (sources("f1"), sources("t1")) == (["t2"] * 12 + ["s"], ["t1", "s"])
    page.evaluate(NOTE_PILES)
    page.keyboard.press("u")
    assert sources("t2") == ["f1"] * 12


def test_cards_that_cannot_move_are_dimmed_and_a_typed_card_must_be_the_only_one(open_page):
    page = open_page(**STILL)
    stage = Stage(page, spider(2, t1="KS", t2="9S 8H 7H", t3="8S KH 8H", t4="7H", t5="8S"))
    dimmed = page.locator(".dimmed[data-card]").evaluate_all("(all) => all.map((card) => card.dataset.card)")
    assert dimmed == ["9S", "8S", "KH"]
    page.keyboard.press("m")
    page.keyboard.type("7h 8s\n")
    expect(page.locator("#toast")).to_have_text("More than one such card can move. Type its pile: t2, t4.")
    page.keyboard.type("t4 8s\n")
    waits_for_nothing(page)
    assert (stage.log, drawn(page)["t5"]) == (["t4-t5"], ["8S", "7H"])


def test_one_tap_prefers_the_same_suit_and_leaves_a_real_choice_open(modules):
    cases = [
        ({"t2": "7H", "t3": "8S", "t4": "8H"}, "t2-t4"),
        ({"t2": "7H", "t3": "8H", "t4": "9H 8H"}, "t2-t4"),
        ({"t2": "7H", "t3": "8S"}, "t2-t3"),
        ({"t2": "7H", "t3": "8S", "t4": "8S"}, None),
        ({"t2": "2S 7H"}, "t2-t3"),
        ({"t2": "7H"}, None),
        ({"t2": "8H 7H", "t3": "8S"}, None),
    ]
    pages = [page_of(spider(2, t1="KS", **piles)) | {"pile": "t2"} for piles, _ in cases]
    assert modules.ask("tap", *pages) == [entry for _, entry in cases]


def test_a_dead_end_is_called_only_when_no_draw_and_no_split_can_help(modules):
    even = "2S 4S 6S 8S TS QS 2S 4S 6S 8S"
    lacks_its_ace = SHUT | {"t6": "5S", "t7": "5S", "t8": "5S", "t9": run("K", "2")}
    cases = [
        (open_spider(**TIDY, s=LAST_ROW, **finished(6)), [], False),
        (spider(**SHUT | {"t6": "5S", "t7": "KS 2S", "t8": "2S AS"}), [], True),
        (spider(**SHUT, s=even), [], False),
        (spider(**SHUT, s=even), ["draw"], True),
        (spider(**SHUT, s=even), ["draw", "undo"], True),
        (spider(**lacks_its_ace, s=even.replace("4S", "AS", 1)), ["draw", "undo"], False),
    ]
    found = modules.ask("deadEnd", *(page_of(game, log) for game, log, _ in cases))
    assert [bool(each) for each in found] == [is_dead for *_, is_dead in cases]
