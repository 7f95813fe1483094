"""What the table shows and predicts."""

import pytest
from playwright.sync_api import expect

from games.rules.cards import DECK
from games.rules.registry import GAMES
from tests.games.rules.test_spider import spider
from tests.support.games import dealt, field, yukon
from tests.support.long import long
from tests.support.staged import Stage
from tests.support.table import PHONE, SIDEWAYS, STILL, drawn, point

LONG_COLUMN = yukon(t1=" ".join([f"*{card}" for card in DECK[25:31]] + list(DECK[:25])), t7="KC")
THIRTY_CARDS = spider(4, "t10", t1=" ".join([f"*{card}" for card in DECK[30:35]] + list(DECK[:30])), t10="KC")
# Each face-up card's rank and suit, if nothing lies over any corner of them, as [card, least height].
READABLE = """() => [...document.querySelectorAll("#board [data-card]")].map((card) => {
    const marks = [...card.querySelectorAll(".rank, .suit, .big")].map((m) => m.getBoundingClientRect());
    const shown = marks.filter(({ left, right, top, bottom, height }) => height &&
        [[left + 1, top + 1], [right - 1, bottom - 1]]
            .every(([x, y]) => document.elementFromPoint(x, y) === card));
    return [card.dataset.card, shown.length < 2 ? 0 : Math.min(shown[0].height, shown[1].height)];
})"""


@pytest.mark.parametrize(
    ("game", "screen", "pixels"),
    [
        (LONG_COLUMN, PHONE, 12),
        long(LONG_COLUMN, SIDEWAYS, 10),
        (THIRTY_CARDS, PHONE, 12),
        (dealt("orkenvandring", decks=2), PHONE, 15),
        long(dealt("orkenvandring", decks=2), SIDEWAYS, 13),
        *((dealt(name), PHONE, 15) for name in GAMES),
    ],
    ids=["long column", "long column sideways", "thirty cards", "double", "double sideways", *GAMES],
)
def test_on_a_small_phone_every_card_can_be_read_and_picked_up(open_page, game, screen, pixels):
    page = open_page(**screen, **STILL)
    Stage(page, game)
    assert [card for card, height in page.evaluate(READABLE) if height < pixels] == []
    assert page.evaluate(
        "((root) => root.scrollHeight <= innerHeight && root.scrollWidth <= innerWidth)(document.body)"
    )
    for pile, cards in list(drawn(page).items())[:13]:
        for count, card in enumerate(reversed([card for card in cards if card != "??"]), 1):
            x, y = point(page, pile, count)
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x, y + 16)
            assert page.locator(".held").first.get_attribute("data-card") == card
            page.mouse.move(x, y)
            page.mouse.up()


def test_suits_differ_by_shape_and_four_colours_keep_two_families(open_page):
    page = open_page(**STILL)
    page.add_init_script("""localStorage.preferences = '{"colours": "four"}'""")
    Stage(page, yukon(t1="5S", t2="5H", t3="5D", t4="5C", t7="KC"))
    cards = [page.locator(f"[data-card='5{suit}']") for suit in "SHDC"]
    colours = [
        card.evaluate("(card) => getComputedStyle(card).color.match(/\\d+/g).map(Number)") for card in cards
    ]
    greys = [0.299 * red + 0.587 * green + 0.114 * blue for red, green, blue in colours]
    assert len(set(map(tuple, colours))) == 4
    assert [red > blue for red, _, blue in colours] == [False, True, True, False]
    assert max(greys[0], greys[3]) + 15 < min(greys[1], greys[2])
    for card in cards:
        card.evaluate(
            "(card) => { card.style.color = 'black'; document.querySelector('[data-pile=t5]').append(card) }"
        )
    shapes = set()
    for card in reversed(cards):
        shapes.add(card.locator(".suit").screenshot())
        card.evaluate("(card) => card.remove()")
    assert len(shapes) == 4


DEAD_GAPS = {
    "a12": "KS",
    "a13": None,
    "b12": "KH",
    "b13": None,
    "c12": "KD",
    "c13": None,
    "d12": "KC",
    "d13": None,
}
SHUTTLE = {"t1": "9S 8H", "t2": "9C", "t3": "2S", "t4": "2C", "t5": "2D", "t6": "2H", "t7": "5D"}


@pytest.mark.parametrize(
    ("game", "offered"),
    [
        (yukon(**SHUTTLE), ["dead-end"]),
        (yukon(**SHUTTLE | {"t2": "", "t3": "*9C KS 2S"}), []),
        (yukon(up="8S", **SHUTTLE | {"t3": "4C"}), []),
        (field(DEAD_GAPS), ["redeal"]),
        (field(DEAD_GAPS, redeals=0), ["stuck"]),
    ],
    ids=["only a shuttle", "a buried king", "a shuttle that frees a card", "a redeal remains", "stuck"],
)
def test_a_dead_end_is_called_when_it_is_one_and_only_then(open_page, game, offered):
    page = open_page(**STILL)
    stage = Stage(page, game)
    expect(page.locator("#game")).to_have_attribute("data-offering", "".join(offered))
    assert (
        page.locator("[data-offer]:visible").evaluate_all("(all) => all.map((one) => one.dataset.offer)")
        == offered
    )
    if offered == ["dead-end"]:
        page.wait_for_timeout(600)  # A fresh offer ignores taps.
        page.get_by_role("button", name="End the game").first.click()
        expect(page.locator("#game")).to_have_attribute("data-status", "lost")
        assert stage.log == ["resign"]


def test_finishing_a_ranked_game_asks_first(open_page):
    page = open_page(**STILL)
    stage = Stage(page, yukon(**SHUTTLE), ranked=True)
    offer = page.locator("[data-offer=dead-end] button")
    expect(offer).to_be_visible()
    page.wait_for_timeout(600)  # A fresh offer ignores taps.
    offer.click()
    page.locator("#ask-conclude").get_by_role("button", name="Cancel").click()
    expect(page.locator("#game")).to_have_attribute("data-status", "playing")
    offer.click()
    page.locator("#ask-conclude").get_by_role("button", name="Finish and rank").click()
    expect(page.locator("#game")).to_have_attribute("data-status", "lost")
    assert stage.log == ["resign"]
