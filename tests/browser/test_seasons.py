from playwright.sync_api import expect

from tests.support.table import PHONE, STILL, api

WITHOUT_A_CLIPBOARD = """
Object.defineProperty(navigator, "clipboard", { value: undefined });
document.addEventListener("copy", ({ target }) => (window.copied = target.value));
"""


def test_an_owner_makes_a_season_and_copies_its_standings_on_plain_http(open_page):
    page = open_page(**PHONE, **STILL)
    page.add_init_script(WITHOUT_A_CLIPBOARD)
    page.goto("/")
    expect(page.locator(".daily").last).to_be_in_viewport(ratio=0.99)
    league = api(page, "POST", "/leagues", {"name": "Kontoret"})
    page.goto(f"/leagues/{league['id']}")
    page.get_by_role("button", name="New season").first.click()
    month = page.locator("[data-first]").first
    name = month.inner_text()
    month.click()
    for day in ("Sat", "Sun"):
        page.get_by_label(day, exact=True).check()
    page.get_by_label("Count only the featured game").check()
    page.get_by_role("button", name="Make the season").click()
    expect(page.locator(".season")).to_contain_text("every day · your best 15 days count")
    expect(page.locator("[data-league-game]")).to_have_attribute("data-league-game", "featured")

    page.wait_for_load_state()
    page.get_by_role("button", name="Copy for a chat").click()
    assert page.wait_for_function("() => window.copied").json_value().splitlines()[:2] == [
        f"Kabal: Kontoret, {name}",
        f"Yet to play today: {league['owner']['name']}",
    ]

    page.goto("/")
    expect(page.locator(".league-strip")).to_contain_text(name)
    expect(page.locator(".daily").last).to_be_in_viewport()
