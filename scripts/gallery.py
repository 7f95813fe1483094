"""Screenshots of every page, at three sizes and in both themes: python -m scripts.gallery FOLDER [PAGE…]"""

import sys
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.services import program
from tests.support.site import Site
from tests.support.table import NO_WORKER, STILL
from tests.support.tour import furnish, visit

SIZES = [(360, 640), (667, 375), (1440, 900)]
LOOKS = [("light", "nb-NO"), ("dark", "en-GB")]
folder, *wanted = sys.argv[1:]

with Site() as site, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=program("chromium", "apt install chromium"))
    first = browser.new_page(base_url=site.url, **NO_WORKER)
    pages = furnish(site, first)
    for (width, height), (theme, locale) in product(SIZES, LOOKS):
        device = {"viewport": {"width": width, "height": height}, "color_scheme": theme, "locale": locale}
        page = browser.new_page(
            base_url=site.url, storage_state=first.context.storage_state(), **device, **STILL, **NO_WORKER
        )
        for name in wanted or pages:
            visit(page, pages[name])
            page.wait_for_timeout(700)
            page.screenshot(
                path=Path(folder, f"{name}-{width}-{theme}.png"), full_page="#" not in pages[name]
            )
        page.close()
