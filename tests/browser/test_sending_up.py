"""Safe cards that go up by themselves."""

from playwright.sync_api import expect

from tests.browser.modules import page_of
from tests.browser.test_freecell_rules import freecell
from tests.support.games import klondike, yukon
from tests.support.staged import Stage
from tests.support.table import STILL, drag, drawn, point, waits_for_nothing

TWO_UNDER_A_NINE = {"t1": "3S 2S AS 9D", "t2": "TC"}


def test_a_card_is_safe_only_when_its_game_can_have_no_use_for_it(modules):
    cases = [
        (freecell(**TWO_UNDER_A_NINE), ["t1-t2"], ["t1-f1"] * 2),
        (freecell("2H 2D", **TWO_UNDER_A_NINE), ["t1-t2"], ["t1-f1"] * 3),
        (freecell(t1="9D", t2="AS"), [], []),
        (freecell(t1="9D", t2="AS"), ["t2-c1"], ["c1-f1"]),
        (yukon(**TWO_UNDER_A_NINE, t7="7D"), ["t1-t2"], ["t1-f1"]),
        (klondike(t7="9D", s="AS"), ["draw"], ["w-f1"]),
        (klondike(options={"draw": 3}, t7="9D", s="AS"), ["draw"], []),
        (klondike("4S 4H 4D", t1="5S", t7="9D", s="9C"), ["draw"], []),
        (klondike("4S 4H 4D 3C", t1="5S", t7="9D", s="9C"), ["draw"], ["t1-f1"]),
        (klondike("5S 4H 4D 4C", t1="6H", t7="9D", s="9C"), ["f1-t1", "draw"], []),
    ]
    answers = modules.ask("setOff", *(page_of(game, log) for game, log, _ in cases))
    assert answers == [entries for *_, entries in cases]


def test_one_undo_takes_back_a_move_with_what_it_set_off_also_after_a_reload(open_page):
    page = open_page(**STILL)
    stage = Stage(page, freecell(**TWO_UNDER_A_NINE, t3="AH"))
    before, move = drawn(page), ["t1-t2", "t1-f1", "t3-f2", "t1-f1"]
    for reloads in (False, True):
        drag(page, "t1-t2")
        expect(page.locator("#announcements")).to_contain_text("2 of spades to the foundation of spades.")
        waits_for_nothing(page)
        if reloads:
            page.reload()
            page.wait_for_selector("[data-card]")
        page.click("#undo")
        waits_for_nothing(page)
        assert drawn(page) == before
    assert stage.log == (move + ["undo"] * 4) * 2

    page.get_by_role("button", name="Help and settings").click()
    page.get_by_label("Send safe cards up").select_option("off")
    page.reload()
    page.wait_for_selector("[data-card]")
    drag(page, "t1-t2")
    waits_for_nothing(page)
    assert stage.log[16:] == ["t1-t2"]


def test_a_player_need_not_wait_for_cards_on_their_way_up(open_page):
    page = open_page()
    page.clock.install()
    stage = Stage(page, freecell(**TWO_UNDER_A_NINE, t3="4H"))
    page.wait_for_function("() => !document.getAnimations().length")
    three, four = point(page, "t1", 4), point(page, "t3")
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    drag(page, "t1-t2")
    assert drawn(page)["f1"] == []
    page.mouse.move(*three)
    page.mouse.down()
    page.mouse.move(*four)
    page.mouse.up()
    page.clock.resume()
    waits_for_nothing(page)
    assert stage.log == ["t1-t2", "t1-f1", "t1-f1", "t1-t3"]


def test_when_asked_for_a_card_goes_up_as_it_turns_and_one_brought_down_stays(open_page):
    page = open_page(**STILL)
    page.add_init_script("""localStorage.preferences = '{"sendUp": "on"}'""")
    stage = Stage(page, klondike("4S 4H 4D 4C", t1="*5S 9H", t2="TC", t3="6H", t7="9D", s="QC"))
    drag(page, "t1-t2")
    page.wait_for_selector("[data-pile=f1] [data-card='5S']")
    drag(page, "f1-t3")
    page.keyboard.press("d")
    waits_for_nothing(page)
    for _ in range(3):
        page.keyboard.press("u")
    waits_for_nothing(page)
    assert stage.log == ["t1-t2", "t1-f1", "f1-t3", "draw"] + ["undo"] * 4
