"""Two keys, the right button, redo, and input while cards are in motion."""

from random import Random

import pytest
from playwright.sync_api import expect

from games.rules.game import play
from games.rules.registry import GAMES
from games.rules.view import view
from tests.browser.modules import as_sent, page_of
from tests.games.rules.test_freecell import freecell
from tests.games.rules.test_pyramid import pyramid
from tests.games.rules.test_spider import spider
from tests.support.games import dealt, field, klondike, wander, yukon
from tests.support.long import long_except
from tests.support.staged import Stage
from tests.support.table import PHONE, STILL, by_hand, drawn, point, waits_for_nothing

# A position, a move in it, its keys, and a pile beside the target that does not take the card.
MOVES = {
    "yukon": (yukon(t1="*KD 8H 2C QS", t3="9C", t4="9D", t7="QD"), "t1:3-t3", "13", "t4"),
    "klondike": (klondike(t1="*KD 9S 8H 7C", t3="9C", t4="9D", s="4C", t7="QD"), "t1:2-t3", "13", "t4"),
    "freecell": (freecell(t1="AD 9S 8H 7C", t3="9C", t4="9D"), "t1:2-t3", "13", "t4"),
    "spider": (spider(t1="KS", t2="9S 8S 7S", t3="9S", t4="4S"), "t2:2-t3", "23", "t4"),
    "pyramid": (pyramid(p1="AS", p4="8S", p5="5C", p6="4C", p2="2D", p3="3D"), "p4+p5", "12", "p6"),
    "orkenvandring": (
        field({"a1": "2S", "a2": None, "d1": "2H", "d13": "3S", "b1": "2D"}),
        "d13-a2",
        "22",
        "a3",
    ),
}
LOAD_CELEBRATION = """async () => {
    await import(new URL("table/celebration.js", document.querySelector("script[src$='game-page.js']").src));
}"""
HOLD_ALL_MOTION = """() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...given) {
        return Object.assign(animate.apply(this, given), { playbackRate: 0.0001 });
    };
}"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


@pytest.mark.parametrize("name", long_except(GAMES, "orkenvandring", "klondike"))
def test_keys_and_a_near_miss_make_their_moves_while_every_card_is_still_in_flight(open_page, name):
    game, entry, keys, beside = MOVES[name]
    page = open_page()
    page.add_init_script(f"({HOLD_ALL_MOTION})()")
    stage = Stage(page, game)
    page.evaluate("document.documentElement.dataset.sendUp = 'off'")
    source, count, target = by_hand(entry)
    start, (legal, y), (illegal, _) = point(page, source, count), point(page, target), point(page, beside)
    press(page, *keys, "u", "y", "Control+z", "Control+Shift+Z", "u")
    expect(page.locator(".key-caps kbd").first).to_be_visible()
    for end in (start[0], 1), (0.4 * legal + 0.6 * illegal, y):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end)
        page.mouse.up()
    waits_for_nothing(page)
    assert stage.log == [entry, "undo"] * 3 + [entry]
    assert drawn(page) == as_sent(view(play(game, entry))["piles"])
    assert page.evaluate("document.getAnimations().length")


@pytest.mark.parametrize(
    ("name", "options"), [*((name, {}) for name in GAMES), ("orkenvandring", {"decks": 2})]
)
def test_every_legal_move_has_keys_of_its_own(modules, name, options):
    start = dealt(name, **options)
    logs = [wander(start, Random(length), length)[0] for length in range(0, 60, 6)]
    for moves in modules.ask("keys", *(page_of(start, log) for log in logs)):
        for move in moves:
            assert len(move["from"]) == 1 or {pile[0] for pile in move["from"]} == {"f"}
            assert len(move["to"]) == 1 or {pile[0] for pile in move["to"]} <= {"f"}


def test_a_mistaken_pair_of_keys_moves_nothing_and_with_the_cursor_out_digits_only_look(open_page):
    page = open_page(**STILL)
    stage = Stage(page, yukon(t1="5D", t2="8H", t3="9C", t4="AS", t7="QD"))
    press(page, "1", "2")
    expect(page.locator("#toast")).to_contain_text("5 of diamonds cannot go there.")
    press(page, "ArrowRight", "2", "3", "4", "4")
    expect(page.locator("[data-pile=t4]")).to_be_focused()
    expect(page.locator(".key-caps")).to_be_hidden()
    press(page, "k", "2", "3", "4", "4")
    waits_for_nothing(page)
    assert stage.log == ["t2-t3", "t4-f1"]


def test_redo_sends_the_same_cards_up_again_until_another_move_is_made(open_page):
    page = open_page()
    stage = Stage(page, freecell(t1="KD 2S AS 9H", t2="TS", t3="5C"))
    move = ["t1-t2", "t1-f1", "t1-f1"]
    press(page, *"123ruuyy", "u", *"1q", "y")
    waits_for_nothing(page)
    assert stage.log == [*move, "t3-c4", *["undo"] * 4, *move, "t3-c4", "undo", "t1-c1"]


@pytest.mark.parametrize(
    ("game", "piles", "log"),
    [
        (klondike(t1="2S", t2="3H", t3="4C", t7="QD", up="AS"), ["t2", "t1"], ["t1-f1"]),
        (MOVES["pyramid"][0], ["p6", "p5"], ["p4+p5"]),
        (spider(t1="KS", t2="8S", t3="9S", t4="KS"), ["t4", "t2"], ["t2-t3"]),
        (MOVES["orkenvandring"][0], ["a1", "d13"], ["d13-a2"]),
    ],
    ids=["klondike", "pyramid", "spider", "orkenvandring"],
)
def test_a_right_click_sends_a_card_up_or_makes_its_plain_move(open_page, game, piles, log):
    page = open_page(**STILL)
    stage = Stage(page, game)
    page.evaluate("addEventListener('contextmenu', (event) => (window.hasMenu ||= !event.defaultPrevented))")
    for pile in piles:
        page.mouse.click(*point(page, pile), button="right")
    waits_for_nothing(page)
    assert stage.log == log
    assert page.evaluate("window.hasMenu") is False


def test_a_long_press_sends_nothing_up(open_page):
    page = open_page(**PHONE, **STILL)
    Stage(page, klondike(t1="AS", t7="QD"))
    x, y = point(page, "t1")
    finger = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    page.context.new_cdp_session(page).send("Input.dispatchTouchEvent", finger)
    page.dispatch_event("[data-card=AS]", "contextmenu", {"clientX": x, "clientY": y, "button": 2})
    assert drawn(page)["t1"] == ["AS"]


def test_moves_are_ordered_by_what_they_gain(modules):
    game = klondike(t1="9S 8H", t2="9C", t3="*KD 4C", t4="5D", t5="2S", t6="3H", t7="QD", up="AS")
    [order] = modules.ask("mostUsefulFirst", page_of(game))
    assert order[:2] == ["t3-t4", "t5-f1"]
    assert order[-1] == "t1-t2"


def test_stepping_through_the_moves_does_not_shuttle_a_two(open_page):
    page = open_page(**STILL)
    stage = Stage(page, field({"a1": "2S", "b1": None, "c1": "2H", "d1": "2C", "d13": "2D"}))
    press(page, "n", "Enter", "n", "Enter")
    waits_for_nothing(page)
    assert stage.log == ["d13-b1"]


@pytest.mark.parametrize(("motion", "durations"), [("usual", [190]), ("fast", [85.5]), ("off", [])])
def test_motion_is_as_fast_as_was_asked_for(open_page, motion, durations):
    page = open_page()
    page.add_init_script(f"({HOLD_ALL_MOTION})()")
    Stage(page, yukon(t2="8H", t3="9C", t7="QD"))
    page.evaluate("(motion) => (document.documentElement.dataset.motion = motion)", motion)
    press(page, "2", "3")
    timing = "(card) => card.getAnimations().map(({ effect }) => effect.getTiming().duration)"
    assert page.locator("[data-card='8H']").evaluate(timing) == durations


@pytest.mark.parametrize("skip", [lambda page: press(page, "x"), lambda page: page.mouse.click(700, 600)])
def test_a_key_or_a_tap_skips_the_celebration(open_page, skip):
    page = open_page()
    page.add_init_script(f"({HOLD_ALL_MOTION})()")
    page.route("**/result", lambda route: route.fulfill(body="Solved!"))
    Stage(page, yukon(t1="KS", up="QS KH KD KC"))
    page.evaluate(LOAD_CELEBRATION)  # Or the skip could come before it.
    press(page, "1", "1")
    expect(page.locator("#game")).to_have_attribute("data-mode", "over")
    expect(page.locator("#result")).to_be_hidden()
    skip(page)
    expect(page.locator("#result")).to_be_visible()
