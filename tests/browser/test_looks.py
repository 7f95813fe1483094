"""What only pixels can tell."""

from tests.support.games import SEED
from tests.support.table import PHONE, STILL, api, sit_down


def test_forced_dark_mode_leaves_the_light_theme_as_it_is(open_page):
    page = open_page(color_scheme="dark", **PHONE, **STILL)  # A browser that forces it also asks for it.
    page.add_init_script("""localStorage.preferences = '{"theme": "light"}'""")
    sit_down(page, game="yukon", seed=SEED)
    before = page.locator("#board").screenshot()
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert page.locator("#board").screenshot() == before
    page.evaluate("document.documentElement.style.colorScheme = 'light'")
    assert page.locator("#board").screenshot() != before, "the browser forced nothing"


def test_a_stored_name_with_piled_accents_stays_on_its_own_line(open_page, site):
    page = open_page(**STILL)
    league = api(page, "POST", "/leagues", {"name": "Aksenter"})
    site.guest(name="Piled").post("/leagues/join", invite=league["invite"])
    page.goto(f"/leagues/{league['id']}")
    name = page.locator(".lines bdi", has_text="Piled").element_handle()
    name.scroll_into_view_if_needed()
    box = name.bounding_box()
    above = {"x": box["x"], "y": box["y"] - 81, "width": box["width"], "height": 80}
    before = page.screenshot(clip=above)
    # The site no longer accepts such a name, but may have one from before.
    name.evaluate("(name) => { name.textContent = 'Pa' + '\\u0301'.repeat(28) + 'led'; }")
    assert page.screenshot(clip=above) == before
    name.evaluate("(name) => { name.style.overflow = 'visible'; }")
    assert page.screenshot(clip=above) != before, "the font piles no accents"
