from playwright.sync_api import expect

from games.rules.notation import card_move
from tests.support.games import SEED, hinted_line, yukon
from tests.support.staged import Stage
from tests.support.table import STILL, point, settled, sit_down


def focused(page):
    return page.evaluate("document.activeElement.dataset.pile")


def test_a_game_is_won_by_keys_alone(open_page):
    page = open_page(**STILL)
    sit_down(page, game="yukon", seed=SEED)
    page.keyboard.press("ArrowRight")
    for source, count, target in map(card_move, hinted_line()):
        point(page, source, count), point(page, target)  # Waits for cards to turn up.
        for key in [source[1], *["ArrowUp"] * (count - 1), "Enter"]:
            page.keyboard.press(key)
        if page.locator(".chosen").count():
            for key in ["Enter"] if target[0] == "f" else [target[1], "Enter"]:
                page.keyboard.press(key)
    assert settled(page)["status"] == "won"


def test_a_game_is_won_by_typing(open_page):
    page = open_page(**STILL)
    sit_down(page, game="orkenvandring", seed=SEED)
    page.keyboard.press("m")
    for entry in hinted_line("orkenvandring"):
        page.keyboard.insert_text(entry)
        page.keyboard.press("Enter")
        expect(page.locator("#game")).to_have_attribute("data-waiting", "0")
    assert settled(page)["status"] == "won"


def test_each_change_refusal_and_question_is_announced_and_the_focus_stays(open_page):
    page = open_page(**STILL)
    Stage(page, yukon(t1="*KD 8H", t2="9C", t7="2D"))
    said = page.locator("#announcements p")
    for key in ("ArrowRight", "1", "Enter"):
        page.keyboard.press(key)
    expect(said.filter(has_text="King of diamonds turns up in column 1.")).to_have_count(1)
    assert focused(page) == "t1"
    page.keyboard.press("7")
    page.keyboard.press("Enter")
    expect(said.filter(has_text="2 of diamonds has nowhere to go.")).to_have_count(1)  # An offer may follow.
    assert focused(page) == "t7"
    for key in "2cc":
        page.keyboard.press(key)
    expect(said.filter(has_text="Column 2: 9 of clubs, 8 of hearts")).to_have_count(2)
    assert focused(page) == "t2"


def test_cards_are_typed_in_either_language_and_undo_works_in_any_alphabet(open_page):
    page = open_page(**STILL)
    sit_down(page, game="yukon", seed=SEED)
    cards = {"8r": "8d", "hjerter 8": "8h", "spar dame t5": "qs t5", "kn kløver": "jc", "10k-ed": "tc-ad"}
    cards |= {"ace of spades": "as", "dr kk": "qd kc", "7♥\ufe0f": "7h", "8h s": "8h s", "d13 a1": "d13 a1"}
    read = """async (texts) => {
        const beside = document.querySelector("script[src$='game-page.js']").src;
        return texts.map((await import(new URL("table/card-names.js", beside))).withPlainCards);
    }"""
    assert page.evaluate(read, list(cards)) == list(cards.values())
    page.keyboard.press("m")
    page.keyboard.type("hjerter ess f2\n")
    assert settled(page)["placed"] == 1
    page.dispatch_event("#game", "keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    assert settled(page)["placed"] == 0
