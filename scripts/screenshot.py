"""Retakes the README's screenshot. From the repository's root: python -m scripts.screenshot"""

import base64

from playwright.sync_api import sync_playwright

from tests.support.games import SEED, hinted_line
from tests.support.services import program
from tests.support.site import Site
from tests.support.table import NO_WORKER, STILL, sit_down

SCENES = [("yukon", 31, 1180, 740), ("orkenvandring", 48, 380, 740)]

with Site() as site, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=program("chromium", "apt install chromium"))
    images = ""
    for game, moves, width, height in SCENES:
        page = browser.new_page(
            base_url=site.url, viewport={"width": width, "height": height}, **STILL, **NO_WORKER
        )
        sit_down(page, *hinted_line(game)[:moves], game=game, seed=SEED)
        page.reload()  # The notice about watchers is shown only once.
        page.wait_for_load_state("networkidle")
        source = f"data:image/png;base64,{base64.b64encode(page.screenshot()).decode()}"
        images += f'<img src="{source}" style="border: 1px solid #999; border-radius: 14px">'
    sheet = browser.new_page(viewport={"width": 1590, "height": 742})
    sheet.set_content(f'<body style="margin: 0; display: flex; justify-content: space-between">{images}')
    sheet.screenshot(path="docs/screenshot.png", omit_background=True)
