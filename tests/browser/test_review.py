from pathlib import Path

from playwright.sync_api import expect

from games.rules.game import replay, steps
from games.rules.notation import card_move
from games.rules.view import view
from tests.support.games import DEAD_END, DEAD_END_SEED, dealt, hinted_line, pile
from tests.support.table import PHONE, STILL, api, figure, settled, sit_down, swipe

# The hint and the undo make the table's count of moves differ from the log's.
LOG = ("hint", DEAD_END[0], "undo", *DEAD_END, "resign")


def test_a_lost_games_review_is_read_on_a_phone_and_its_better_move_played(open_page, site):
    page, loaded = open_page(**PHONE, **STILL), []
    page.on("request", lambda request: loaded.append(request.url))
    attempt = sit_down(page, *LOG, game="freecell", seed=DEAD_END_SEED)
    expect(page.locator("#position")).to_have_text("9/9")
    assert not [address for address in loaded if "review" in address]

    page.tap("#show-review")
    remark, moves = page.locator("#remark"), figure(page, "moves")
    expect(remark).to_contain_text("Move 9 cost the most", timeout=120_000)
    better = api(page, "GET", f"/attempts/{attempt['id']}/review")["mistakes"][-1]["better"]
    source, count, _ = card_move(better)
    before = replay(dealt("freecell", DEAD_END_SEED), DEAD_END[:-1])
    lit = page.locator(f"[data-card='{pile(before, source)[-count]}'].hinted")
    expect(lit).to_be_visible()
    expect(page.locator(".arrows .better")).to_be_visible()

    graph = page.locator("#graph").bounding_box()
    page.touchscreen.tap(graph["x"] + 2, graph["y"] + 20)
    expect(moves).to_have_text("0")
    expect(remark).to_contain_text("Chance to win")
    expect(page.locator(".arrows .better")).to_have_count(0)
    page.mouse.move(graph["x"] + 2, graph["y"] + 20)
    page.mouse.down()
    page.mouse.move(graph["x"] + graph["width"] + 9, graph["y"] + 20, steps=9)
    page.mouse.up()
    expect(moves).to_have_text("9")
    page.locator("#graph-place").press("Home")
    page.keyboard.press("ArrowRight")
    expect(moves).to_have_text("3")
    page.keyboard.press("PageDown")
    expect(remark).to_contain_text("It left no moves. Better:")

    page.get_by_role("button", name="Details").tap()
    expect(page.locator("#hindsight")).to_contain_text("could be won until move 9", timeout=90_000)
    expect(page.locator("#solution")).to_have_attribute("href", f"{page.url.split('?')[0]}/solution?move=3")
    page.locator("#marks button").last.tap()
    page.get_by_role("button", name="Try again from here").tap()
    expect(page.locator("#game")).to_have_attribute("data-mode", "play")
    expect(lit).to_be_visible()
    page.evaluate("document.documentElement.dataset.sendUp = 'off'")
    swipe(page, better)
    expect(moves).to_have_text("4")
    again = settled(page)
    assert api(page, "GET", f"/attempts/{again['id']}/steps")["moves"] == [*DEAD_END[:-1], better]
    expect(page.locator("#game")).to_have_attribute("data-clean", "false")
    if (libraries := Path(f"/proc/{site.process.pid}/maps")).exists():
        assert "llvmlite" not in libraries.read_text()


def reviewed(log, chance=0.0, **marks):
    film = {"moves": log, "steps": [view(game) for game in steps(dealt(), log)]}
    review = {
        "chances": [0.6] + [chance] * len(log),
        "mistakes": [],
        "slips": [],
        "luck": [],
        "detours": [],
    } | marks
    return {"game": "yukon", "options": {}, "film": film, "review": review}


def test_the_leading_sentence_names_what_mattered_most(modules):
    line = hinted_line()
    lost, won = [line[0], "undo", "hint", *line[:3], "resign"], [line[0], "undo", *line]
    undone, small, large = (
        {"index": index, "better": line[0], "loss": loss, "why": ""}
        for index, loss in ((0, 0.9), (3, 0.1), (3, 0.4))
    )
    unlucky, detour = {"index": 4, "change": -0.5}, {"index": 0, "end": 2, "wasted": 2}
    cases = {
        "Move 6 cost the most chance to win (−40%)": reviewed(lost, mistakes=[undone, large], luck=[unlucky]),
        "the cards fell badly at move 7": reviewed(lost, mistakes=[undone], luck=[unlucky]),
        "ended while the chance to win was 70%": reviewed(lost, 0.7, luck=[unlucky]),
        "No single move or card": reviewed(lost, detours=[detour]),
        "A hard deal": reviewed(["resign"], chances=[0.1, 0.1]),
        "Well played: no clear mistake": reviewed(line, 1),
        "Well played, though 2 moves were wasted": reviewed(won, 1, mistakes=[undone], detours=[detour]),
        "move 3 put it at risk": reviewed(won, 1, mistakes=[small | {"index": 2}]),
        "move 3 cost some rank": reviewed(won, 1, slips=[small | {"index": 2, "loss": 0}]),
    }
    for wanted, sentence in zip(cases, modules.ask("lead", *cases.values()), strict=True):
        assert wanted in sentence
