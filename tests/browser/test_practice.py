import json

import pytest
from playwright.sync_api import expect

from games.rules.game import replay
from games.rules.view import view
from tests.support.games import SEED, dealt, hinted_line
from tests.support.table import STILL, api, drawn, figure, play_out, settled, sit_down

LINE = hinted_line()


def piles_after(count):
    return json.loads(json.dumps(view(replay(dealt(), LINE[:count]))["piles"]))


@pytest.mark.long
def test_a_double_game_without_aces_is_played_through_a_redeal(open_page):
    page, line = open_page(**STILL), hinted_line("orkenvandring", decks=2, aces=False)
    page.goto("/practice")
    form = page.locator("[data-practice=orkenvandring]")
    form.locator("summary").click()
    form.get_by_label("Without aces").check()
    form.get_by_label("Double").check()
    form.get_by_label("Seed").fill(SEED)
    form.get_by_role("button", name="New deal").click()
    expect(page.locator("[data-card]")).to_have_count(96)
    entries = line.index("redeal") + 4
    play_out(page, line[:entries])
    assert settled(page)["seq"] == entries
    assert settled(page)["redeals"] == 1


def test_one_tap_deals_a_grade_and_the_next_deal_keeps_it(open_page):
    page = open_page(**STILL)
    page.goto("/practice")
    page.locator("[data-practice=pyramid]").get_by_role("button", name="Hard").click()
    page.wait_for_selector("#board [data-card]")
    first = page.url
    page.click("#more")
    page.click("#resign")
    page.locator("#ask-resign").get_by_role("button", name="Resign").click()
    page.locator("#result").get_by_role("button", name="New deal").press("+")
    expect(page).not_to_have_url(first)
    ids = [address.split("/")[-1] for address in (first, page.url)]
    assert [api(page, "GET", f"/attempts/{each}")["grade"] for each in ids] == ["hard", "hard"]


def test_a_finished_game_is_scrubbed_to_its_end_and_back(open_page):
    page = open_page(**STILL)
    attempt = sit_down(page, *LINE, game="yukon", seed=SEED)
    page.goto(f"/games/{attempt['id']}?move=7")
    expect(page.locator("#position")).to_have_text(f"7/{len(LINE)}")
    assert drawn(page) == piles_after(7)
    track = page.locator("#scrub").bounding_box()
    page.mouse.move(track["x"] + 30, track["y"] + track["height"] / 2)
    page.mouse.down()
    for x, count in ((track["x"] + track["width"], len(LINE)), (track["x"], 0)):
        page.mouse.move(x, track["y"] + track["height"] / 2, steps=20)
        assert drawn(page) == piles_after(count)
    page.mouse.up()
    page.click("#forward")
    assert drawn(page) == piles_after(1)
    page.click("#toggle")
    expect(figure(page, "moves")).to_have_text("3")


def test_a_downloaded_record_is_replayed_and_a_false_one_is_caught(open_page, tmp_path):
    page = open_page(**STILL)
    sit_down(page, *LINE, game="yukon", seed=SEED)
    page.get_by_role("button", name="More").click()
    with page.expect_download() as download:
        page.get_by_text("Download the record").click()
    download.value.save_as(tmp_path / "won.json")
    record = json.loads((tmp_path / "won.json").read_text())
    (tmp_path / "false.json").write_text(json.dumps(record | {"moves": [LINE[0], "redeal"]}), "utf-16")

    page.goto("/records")
    page.set_input_files("#file", tmp_path / "won.json")
    expect(page.locator("#verdict")).to_contain_text("Every move is legal")
    expect(figure(page, "placed")).to_have_text("52")
    page.set_input_files("#file", tmp_path / "false.json")
    expect(page.locator("#verdict")).to_contain_text("Entry 2 is illegal")
    assert drawn(page) == piles_after(1)

    lines = [json.dumps(record | {"player": {"name": "<b>Åse"}})] * 400
    lines[300] = json.dumps(record | {"moves": LINE[:2]})
    (tmp_path / "day.jsonl").write_text("\n".join(lines) + "\n")
    page.set_input_files("#file", tmp_path / "day.jsonl")
    expect(page.locator("#verdict")).to_have_text("1 of 400 games does not hold.")
    assert drawn(page) == piles_after(2)
    page.select_option("#games", label=f"400. ✓ <b>Åse · 52/52 · {len(LINE)} moves")
    expect(figure(page, "placed")).to_have_text("52")
