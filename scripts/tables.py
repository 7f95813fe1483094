"""A contact sheet for each game, as dealt and at its fullest, on every screen.

python -m scripts.tables FOLDER [GAME…] [PREFERENCE=VALUE…], as in `klondike leftHanded=on theme=dark`
"""

import json
import os
import sys
from base64 import b64encode
from pathlib import Path

import django
from playwright.sync_api import Page, sync_playwright

from games.rules.registry import GAMES
from tests.support.games import dealt
from tests.support.screens import SCREENS, fullest
from tests.support.services import program
from tests.support.site import Site
from tests.support.table import NO_WORKER, STILL

SHEET = '<body style="margin: 0; background: #777; width: 2400px">{}</body>'
PICTURE = '<img src="data:image/png;base64,{}" width="{}" style="margin: 4px; vertical-align: top">'


def picture(page: Page, width: int, height: int) -> str:
    """Phones at their own size, and larger screens at half of it."""
    page.set_viewport_size({"width": width, "height": height})
    shown = width if min(width, height) < 500 else width // 2
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    return PICTURE.format(b64encode(page.screenshot()).decode(), shown)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kabal_site.settings")
django.setup()
from tests.support.staged import Stage  # noqa: E402 (it needs the models)

folder, *words = sys.argv[1:]
preferences = json.dumps(dict(word.split("=") for word in words if "=" in word))

with Site() as site, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=program("chromium", "apt install chromium"))
    context = browser.new_context(base_url=site.url, locale="nb-NO", **STILL, **NO_WORKER)
    context.add_init_script(f"localStorage.preferences = {json.dumps(preferences)}")
    for name in [word for word in words if "=" not in word] or GAMES:
        start, full = context.new_page(), context.new_page()
        Stage(start, dealt(name), ranked=True)
        Stage(full, fullest()[name])
        pictures = [picture(page, *screen) for screen in SCREENS for page in (start, full)]
        sheet = browser.new_page()
        sheet.set_content(SHEET.format("".join(pictures)))
        sheet.screenshot(path=Path(folder, f"{name}.png"), full_page=True)
        for page in (start, full, sheet):
            page.close()
