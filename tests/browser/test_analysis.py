from pathlib import Path

from playwright.sync_api import expect

from games.rules.game import replay
from games.rules.notation import card_move
from tests.support.games import BLUNDER, SEED, dealt, pile
from tests.support.table import STILL, figure, sit_down


def test_the_losing_move_is_shown_and_can_be_tried_again(open_page, site):
    page = open_page(**STILL)
    attempt = sit_down(page, *BLUNDER, "resign", game="yukon", seed=SEED)
    page.click("#show-analysis")
    expect(page.locator("#finding")).to_contain_text(f"lost at step {len(BLUNDER)}", timeout=90_000)
    page.get_by_role("button", name="Show on the table").click()
    source, count, _ = card_move(BLUNDER[-1])
    card = pile(replay(dealt(), BLUNDER[:-1]), source)[-count]
    expect(page.locator(f"[data-card='{card}'].mistaken")).to_be_visible()
    expect(page.locator("#turning-point")).to_be_visible()

    page.click("#show-analysis")
    page.get_by_role("link", name="Watch the solver win").click()
    expect(figure(page, "moves")).to_have_text(str(len(BLUNDER) - 1))
    page.keyboard.press("End")
    expect(figure(page, "placed")).to_have_text("52")

    page.goto(f"/games/{attempt['id']}?analysis=1")
    page.get_by_role("button", name="Try again from here").click()
    expect(page.locator("#game")).to_have_attribute("data-mode", "play")
    expect(figure(page, "moves")).to_have_text(str(len(BLUNDER) - 1))
    if (libraries := Path(f"/proc/{site.process.pid}/maps")).exists():
        assert "llvmlite" not in libraries.read_text()
