"""The game page's weight, and the time from a tap to the drawn move: python -m benchmarks.table"""

import json
import statistics

from playwright.sync_api import sync_playwright

from games.rules.game import play
from games.rules.registry import GAMES
from games.rules.view import view
from tests.support.games import SEED, dealt, hinted_line
from tests.support.services import program
from tests.support.site import Site
from tests.support.table import PHONE, drawn, play_out, sit_down, tap

# From the finger leaving the glass to the end of the next frame, by whether a card moved.
STOPWATCH = """() => {
    window.times = { move: [], idle: [] };
    const moves = () => document.querySelector("[data-figure=moves]").textContent;
    let before;
    addEventListener("pointerup", () => (before = moves()), true);
    addEventListener("pointerup", ({ timeStamp }) => {
        const list = times[moves() === before ? "idle" : "move"];
        requestAnimationFrame(() => setTimeout(() => list.push(performance.now() - timeStamp)));
    });
}"""

with Site() as site, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=program("chromium", "apt install chromium"))
    for game in GAMES:
        page = browser.new_page(base_url=site.url, locale="nb-NO", **PHONE)
        sit_down(page, game=game, seed=SEED)
        cold = browser.new_page(locale="nb-NO", storage_state=page.context.storage_state())
        requests = []
        cold.on("requestfinished", lambda request, requests=requests: requests.append(request))
        cold.goto(page.url, wait_until="networkidle")
        weight = sum(request.sizes()["responseBodySize"] for request in requests) / 1024
        cold.close()
        page.evaluate(STOPWATCH)
        for _ in range(30):
            page.touchscreen.tap(150, 50)
            page.wait_for_timeout(57)
        expected = dealt(game)
        for entry in hinted_line(game)[:-1]:
            play_out(page, [entry], tap)
            page.wait_for_timeout(207)
            expected = play(expected, entry)
            if drawn(page) != json.loads(json.dumps(view(expected)["piles"])):
                break  # One tap made the obvious move, and the hint had another in mind.
        times = page.evaluate("times")
        move, idle = statistics.median(times["move"]), statistics.median(times["idle"])
        slow = statistics.quantiles(times["move"], n=20)[-1]
        print(
            f"{game}: {weight:.0f} KiB; {len(times['move'])} moves, median {move:.1f} ms, p95 {slow:.1f} ms;"
        )
        print(f"  a tap that moves nothing {idle:.1f} ms; ratio {move / idle:.1f}")
