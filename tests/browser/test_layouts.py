"""Where the cards lie on each screen, and that the page round them hides nothing."""

from itertools import combinations, product

import pytest
from playwright.sync_api import expect

from games.rules.registry import GAMES
from tests.browser.modules import page_of
from tests.browser.test_table import DEAD_GAPS
from tests.support.games import dealt, field
from tests.support.screens import SCREENS, fullest
from tests.support.staged import Stage
from tests.support.table import PHONE, STILL

# What the page leaves for the cards on each screen.
BOARDS = [(360, 480), (390, 684), (539, 375), (684, 390), (820, 1015), (1180, 670), (1440, 750)]
SMALL, TALL, *_, LAPTOP = BOARDS
# Whatever is cut off, or lies under the note that shows.
HIDDEN = """() => {
    const note = [...document.querySelectorAll(".notes > :not(#typing)")]
        .find((each) => each.checkVisibility({ visibilityProperty: true })).getBoundingClientRect();
    const parts = "h1, hgroup p, .figures dt, .figures dd, #board, .tool, .note, .offer";
    return [...document.querySelectorAll(`#game :is(${parts})`)].filter((part) => {
        if (!part.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
        const { left, right, top, bottom } = part.getBoundingClientRect();
        const isOutside = left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
        const isCut = part.matches("h1, p") && part.scrollWidth > part.clientWidth + 8;
        const isUnder = left < note.right - 1 && right > note.left + 1
            && top < note.bottom - 1 && bottom > note.top + 1;
        return isOutside || isCut || (isUnder && !part.closest(".notes"));
    }).map((part) => part.outerHTML.slice(0, 60));
}"""


def case(game, board, **look):
    return page_of(game) | {"board": board, "look": look}


def overlap(a, b):
    sides = (("x", "width"), ("y", "height"))
    return all(min(a[at] + a[size], b[at] + b[size]) - max(a[at], b[at]) > 0.5 for at, size in sides)


def test_every_pile_lies_on_the_board_and_clear_of_the_others(modules):
    games = [*map(dealt, GAMES), *fullest().values()]
    cases = [
        case(game, board, leftHanded=other, largePrint=other, foldRows=board[0] < board[1])
        for game, board, other in product(games, BOARDS, (False, True))
    ]
    for asked, layout in zip(cases, modules.ask("layout", *cases), strict=True):
        where = asked["game"], asked["board"], asked["look"]
        width, height = asked["board"]
        boxes = {name: pile["box"] for name, pile in layout["piles"].items() if pile["box"]["width"]}
        for name, box in boxes.items():
            assert 0 <= box["x"] <= width - box["width"], (name, where)
            assert 0 <= box["y"] <= height - box["height"], (name, where)
            assert all(at["y"] + 9 < box["height"] for at in layout["piles"][name].get("offsets", [])), where
        overlapping = [a + b for a, b in combinations(boxes, 2) if overlap(boxes[a], boxes[b])]
        assert [pair for pair in overlapping if pair.count("p") < 2] == [], where  # A pyramid's places do.


def test_a_fan_opens_where_there_is_room(modules):
    small, tall = modules.ask("layout", case(dealt(), SMALL), case(dealt(), TALL))
    full = modules.ask("layout", case(fullest()["yukon"], TALL))[0]
    assert tall["piles"]["t7"]["strip"] > small["piles"]["t7"]["strip"] > full["piles"]["t7"]["strip"]
    assert (
        small["piles"]["t7"]["offsets"][-1]["y"] + small["height"]
        > 0.8 * small["piles"]["t7"]["box"]["height"]
    )


def test_folded_rows_give_a_small_phone_cards_that_a_finger_hits(modules):
    game = dealt("orkenvandring")
    folded, straight = modules.ask("layout", case(game, SMALL, foldRows=True), case(game, SMALL))
    assert min(folded["width"], folded["height"]) >= 44 > straight["width"]
    assert folded["across"] == straight["across"]
    assert [line[0] for line in folded["down"][:3]] == ["a1", "a7", "b1"]


@pytest.mark.parametrize(
    ("game", "pile"),
    [("yukon", "f4"), ("klondike", "s"), ("freecell", "f4"), ("spider", "s"), ("pyramid", "draw")],
)
def test_for_the_left_hand_piles_change_sides_and_the_keys_follow(modules, game, pile):
    cases = [case(dealt(game), board, leftHanded=hand) for board in (SMALL, LAPTOP) for hand in (False, True)]
    layouts = modules.ask("layout", *cases)
    for (width, _), right, left in zip((SMALL, LAPTOP), layouts[::2], layouts[1::2], strict=True):
        was, box = right["piles"][pile]["box"], left["piles"][pile]["box"]
        assert box["x"] == pytest.approx(width - was["x"] - was["width"])
        assert left["across"] != right["across"]
        columns = [[name for name in each["across"][0] if name[0] == "t"] for each in (left, right)]
        assert columns[0] == columns[1]


def test_a_notice_hides_nothing_and_moves_nothing(open_page):
    page = open_page(locale="nb-NO", **STILL)
    Stage(page, field(DEAD_GAPS), ranked=True)
    offer, board = page.locator("[data-offer=redeal]"), page.locator("#board")
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        expect(offer).to_be_visible()
        assert page.evaluate(HIDDEN) == [], (width, height)
        before = board.bounding_box()
        page.click("hgroup [data-explanation]")
        expect(offer).to_be_hidden()
        assert page.evaluate(HIDDEN) == [], (width, height)
        page.evaluate("document.getElementById('toast').hidden = true")
        assert board.bounding_box() == before


def test_looks_apply_at_once_and_are_kept(open_page):
    page = open_page(**PHONE, **STILL)
    Stage(page, dealt("orkenvandring"))
    card, felt = page.locator("[data-pile=a2] .card"), page.locator(".felt")
    assert min(card.bounding_box()[side] for side in ("width", "height")) >= 44
    rank, sand = (
        card.locator(".rank").bounding_box(),
        felt.evaluate("(felt) => getComputedStyle(felt).background"),
    )
    page.click("[data-opens=help]")
    page.get_by_label("Large print").check()
    assert card.locator(".rank").bounding_box()["height"] > 1.2 * rank["height"]
    page.get_by_label("Fjord").check()
    expect(felt).not_to_have_css("background", sand)
    page.keyboard.press("Escape")
    page.get_by_label("Large cards").uncheck()
    assert card.bounding_box()["width"] < 30
    page.reload()
    assert card.bounding_box()["width"] < 30
