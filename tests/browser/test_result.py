import pytest
from playwright.sync_api import expect

from tests.support.table import PHONE, SIDEWAYS, STILL, sit_down


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_result_fits_a_phone_in_norwegian_and_its_main_button_starts_the_next_game(open_page, device):
    page = open_page(**device, **STILL, locale="nb-NO")
    attempt = sit_down(page, "draw", "resign", daily="klondike")
    page.click("#show-result")
    result = page.locator("#result")
    expect(result.locator("h2")).to_be_focused()
    assert result.evaluate("(dialog) => dialog.scrollHeight <= dialog.clientHeight")
    result.locator(".primary").click()
    page.wait_for_url(lambda address: attempt["id"] not in address)
    expect(page.locator("#game")).to_have_attribute("data-mode", "play")
