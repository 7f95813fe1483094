"""FreeCell on the table."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.game import steps
from games.rules.notation import card_move, write_move
from tests.browser.test_freecell_rules import LATE, freecell
from tests.browser.test_klondike import expect_offer
from tests.browser.test_klondike_rules import TENS
from tests.browser.test_table import READABLE
from tests.support.games import dealt, pile
from tests.support.long import long
from tests.support.staged import Stage
from tests.support.table import (
    PHONE,
    SIDEWAYS,
    STILL,
    drag,
    drawn,
    figure,
    point,
    settled,
    sit_down,
    swipe,
    waits_for_nothing,
)

LONGEST = "AS 2S 3S 4S 5S 6S KS QH JS TH 9S 8H 7S 6H 5C 4H 3C 2H AC"
ONE_FREE_CELL = {"c1": "2H", "c2": "2D", "c3": "2C", "rest_to": "t4 t5 t6"}
NINE_IN_A_RUN = {"t1": "3D QS JH TS 9H 8S 7H 6S 5H 4S", "t2": "KH", "t3": "QC"}


def by_keys(page, entry):
    source, count, target = card_move(entry)
    keys = ["9", *["ArrowRight"] * (int(source[1]) - 1)] if source[0] == "c" else [source[1]]
    aim = {"c": "9", "f": "End", "t": target[1]}[target[0]]
    for key in [*keys, *["ArrowUp"] * (count - 1), "Shift+Enter", aim, "Enter"]:
        page.keyboard.press(key)


def follow(page, start, line, move):
    """Plays what is left of each move, as safe cards go up by themselves and cards find their own cells."""
    for game, (source, count, target) in zip(steps(start, line), map(card_move, line), strict=False):
        lead, piles = pile(game, source)[-count], drawn(page)
        [now] = [name for name, cards in piles.items() if lead in cards]
        if now[0] != "f" and not now[0] == target[0] == "c":
            move(page, write_move(now, len(piles[now]) - piles[now].index(lead), re.sub("c.", "c1", target)))


@pytest.mark.parametrize(("device", "move"), [(PHONE, swipe), long({}, by_keys)], ids=["touch", "keys"])
def test_the_daily_is_won_watched_live_and_ranked(open_page, site, device, move):
    player, watcher = open_page(**device, **STILL), open_page(**STILL)
    player.goto("/")
    player.get_by_role("button", name="Start FreeCell").press("Enter", timeout=120_000)
    player.wait_for_selector("[data-card]")
    attempt = player.url.split("/")[-1]
    seed, *line = site.python(f"d = Deal.objects.get(attempts={attempt!r}); print(d.seed, d.line)").split()
    sit_down(watcher, "resign", daily="freecell")
    watcher.goto(player.url)

    start = dealt("freecell", seed)
    follow(player, start, line[:10], move)
    so_far = settled(player)
    expect(figure(watcher, "moves")).to_have_text(str(so_far["moves"]))
    assert drawn(watcher) == so_far["piles"]
    follow(player, list(steps(start, line[:10]))[-1], line[10:], move)
    for page in (player, watcher):
        expect(page.locator("#result")).to_contain_text("Solved!")
    assert settled(player)["moves"] <= len(line)
    player.locator("#result").get_by_role("link", name="Leaderboard").press("Enter")
    expect(player.locator("tbody tr.mine .place")).to_have_text(re.compile("^[12]$"))  # One for each device.


def test_a_run_moves_in_one_drag_as_far_as_there_is_room_and_a_refusal_gives_the_number(open_page):
    page = open_page(**STILL)
    stage = Stage(page, freecell(**ONE_FREE_CELL, **NINE_IN_A_RUN))
    toast = page.locator("#toast")
    page.mouse.click(*point(page, "t1", 9))
    expect(toast).to_have_text("There is room to move only 8 cards now, not 9.")
    for entry, words in (
        ("t1:5-t8", "8 of spades cannot go there. There is room to move only 4 cards now, not 5."),
        ("t1:9-t2", "Queen of spades cannot go there. There is room to move only 8 cards now, not 9."),
        ("t1:10-t8", "only if they run down in alternating colours"),
        ("t1:2-c4", "A cell holds only one card."),
    ):
        drag(page, entry)
        expect(toast).to_contain_text(words)
    drag(page, "t1:8-t3")
    drag(page, "t3:4-t8")
    waits_for_nothing(page)
    assert stage.log == ["t1:8-t3", "t3:4-t8"]


def test_a_card_finds_a_free_cell_by_drop_by_tapping_the_place_first_and_by_typing(open_page):
    page = open_page(**STILL)
    stage = Stage(page, freecell(c1="9D", t1="4D 5S", t2="7D 6H", t3="3H 6S"))
    drag(page, "t1-c1")
    page.mouse.click(*point(page, "c4"))
    page.mouse.click(*point(page, "t3"))  # By itself, this tap would pick the first free cell.
    page.keyboard.press("m")
    page.keyboard.type("6h c\n4d c\n")
    expect(page.locator("#toast")).to_have_text("4 of diamonds cannot go there. No cell is free.")
    expect(page.locator("[data-pile=c3]")).to_have_accessible_name("Cell 3: 6 of hearts")
    waits_for_nothing(page)
    assert stage.log == ["t1-c2", "t3-c4", "t2-c3"]


def test_a_late_finish_is_offered_and_wins(open_page):
    page = open_page(**STILL)
    stage = Stage(page, freecell(TENS, **LATE))
    expect_offer(page, "finish")
    page.keyboard.press("f")
    waits_for_nothing(page)
    assert stage.game.is_won


def test_a_dead_end_is_called_once_the_last_cell_is_wasted(open_page):
    page = open_page(**STILL)
    tops = {
        "t1": "9S 8H",
        "t2": "9C",
        "t3": "AH 3S",
        "t4": "3C",
        "t5": "3D",
        "t6": "3H",
        "t7": "KD",
        "t8": "KH KS",
    }
    Stage(page, freecell(cells=1, rest_to=" ".join(tops), **tops))
    expect_offer(page, "")
    drag(page, "t8-c1")
    expect_offer(page, "dead-end")


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_the_longest_column_can_be_read_on_a_small_phone(open_page, screen):
    page = open_page(**screen, **STILL)
    Stage(page, freecell(t1=LONGEST, c1="TD", c4="QD"))
    assert [card for card, height in page.evaluate(READABLE) if height < 15] == []


def test_a_numbered_deal_is_asked_for_named_shared_and_followed_by_the_next(open_page):
    page = open_page(**STILL)
    page.goto("/friends")
    assert page.locator("[name='options.cells']").count()
    assert not page.locator("[name='options.number']").count()
    page.goto("/practice")
    form = page.locator("[data-practice=freecell]")
    form.locator("summary").click()
    form.get_by_label("Winnable deals only").check()
    form.get_by_label("Cells").select_option("2")
    form.get_by_label("Deal number").fill("0617")
    expect(form.get_by_label("Winnable deals only")).to_be_disabled()
    form.get_by_label("Deal number").press("Enter")
    page.wait_for_selector("[data-card]")
    assert settled(page)["options"] == {"cells": 2, "number": 617}
    expect(page.locator("hgroup")).to_contain_text("Deal 617")
    shared = page.locator("#deal [data-share]").get_attribute("data-share")
    assert "Deal 617" in page.request.get(shared).text()
    page.click("#more")
    page.click("#resign")
    page.locator("#ask-resign").get_by_role("button", name="Resign").click()
    page.locator("#result").get_by_role("button", name="New deal").click()
    expect(page.locator("hgroup")).to_contain_text("Deal 618")
