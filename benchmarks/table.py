"""The game page's weight, its time from a tap to the drawn move, its dropped frames, and a second visit."""

import argparse
import statistics
from collections.abc import Callable

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from benchmarks.frames import Frames, frames_of, traced
from benchmarks.second_visit import second_visits
from games.rules.registry import GAMES
from tests.support.games import SEED
from tests.support.services import program
from tests.support.site import Site
from tests.support.table import NO_WORKER, PHONE, api, by_hand, point, sit_down

SLOWDOWN = 4
# Marks when the first animation of a flock starts, and when its last ends.
MARK_FLIGHTS = """{
    const { animate } = Element.prototype;
    let aloft = 0;
    Element.prototype.animate = function (...given) {
        const flight = animate.apply(this, given);
        if (!aloft++ && !window.landed) {
            performance.mark("from");
            window.landed = new Promise((resolve) => (window.land = resolve));
        }
        flight.finished.catch(() => {}).then(() => --aloft || land(performance.mark("until").name));
        return flight;
    };
}"""
LANDED = "async () => { while (!window.landed) await new Promise((go) => setTimeout(go, 50)); await landed; }"
# From the finger leaving the glass to the end of the next frame.
STOPWATCH = """() => addEventListener("pointerup", ({ timeStamp }) => {
    window.took = new Promise((resolve) =>
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp))));
})"""
SLIDE = "() => void document.querySelector('.tools').animate({ translate: ['0', '20px'] }, 500)"
BURDEN = """() => addEventListener("pointermove", () => {
    for (const start = performance.now(); performance.now() < start + 30; );
})"""


def first_move(page: Page) -> tuple[str, int, str]:
    """Draws until the deal has a move for a card."""
    for _ in range(24):
        legal = api(page, "GET", f"/attempts/{page.url.split('/')[-1]}")["legal"]
        if moves := [entry for entry in legal if not entry.isalpha()]:
            source, count, target = by_hand(moves[0])
            return source, count, target
        page.keyboard.press("d")
        page.wait_for_selector("[data-waiting='0']")
    raise SystemExit("This deal has no move to time.")


def weight(page: Page) -> str:
    assert page.context.browser
    cold = page.context.browser.new_page(
        locale="nb-NO", storage_state=page.context.storage_state(), **NO_WORKER
    )
    with cold.context:
        cold.goto(page.url, wait_until="networkidle")
        sizes = cold.evaluate("performance.getEntries().map((entry) => entry.encodedBodySize ?? 0)")
    return f"{sum(sizes) / 1024:.0f} KiB"


def taps(page: Page) -> str:
    """One move is made and undone in turn, beside a tap on the bare edge of the felt."""
    source, count, target = first_move(page)
    page.evaluate(STOPWATCH)
    felt = page.locator("#board").bounding_box()
    assert felt

    def timed(x: float, y: float) -> float:
        page.touchscreen.tap(x, y)
        return float(page.evaluate("took"))

    moves, idle = [], []
    for _ in range(6):
        took, end = timed(*point(page, source, count)), point(page, target)
        moves.append(timed(*end) if page.locator(".chosen").count() else took)
        page.keyboard.press("u")
        page.wait_for_timeout(290)  # Or the next would be the second half of a double tap.
        idle.append(timed(felt["x"] + 1, felt["y"] + felt["height"] - 1))
    return (
        f"tap {statistics.median(moves):.0f} ms, slowest {max(moves):.0f}, idle {statistics.median(idle):.0f}"
    )


def flight(page: Page, start: Callable[[], object]) -> Frames:
    page.evaluate("window.landed = null")
    return frames_of(traced(page, lambda: (start(), page.evaluate(LANDED))))


def drag(page: Page, device: CDPSession) -> Frames:
    """The browser moves the finger itself, once for each tick of the display, and lifts it at once."""
    source, count, _ = first_move(page)
    x, y = point(page, source, count)
    path = {"x": x, "y": y, "xDistance": 120 if x < 180 else -120, "yDistance": 120 if y < 320 else -120}
    page.evaluate("""() => {
        window.landed = true; // The flight home is no part of the drag.
        addEventListener("pointerdown", () => performance.mark("from"), { once: true });
        addEventListener("pointerup", () => performance.mark("until"), { once: true, capture: true });
    }""")
    gesture = path | {"speed": 170, "gestureSourceType": "touch", "preventFling": False}
    events = traced(page, lambda: device.send("Input.synthesizeScrollGesture", gesture))
    page.wait_for_function("() => !document.getAnimations().length")
    return frames_of(events, is_constant=True)


def frames(page: Page, is_burdened: bool) -> str:
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    counts = {"idle": flight(page, lambda: page.evaluate(SLIDE))}
    counts["deal"] = Frames.total([flight(page, page.reload) for _ in range(3)])
    if is_burdened:
        page.evaluate(BURDEN)
    counts["drag"] = Frames.total([drag(page, device) for _ in range(3)])
    if page.locator("[data-pile=t10]").count():
        stock = point(page, "s")
        counts["draw"] = Frames.total([flight(page, lambda: page.touchscreen.tap(*stock)) for _ in range(4)])
    device.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return "dropped: " + ", ".join(f"{name} {count}" for name, count in counts.items())


def measure(browser: Browser, games: list[str], parts: list[Callable[[Page], str]]) -> None:
    with Site() as site, browser.new_page(base_url=site.url, locale="nb-NO", **PHONE, **NO_WORKER) as page:
        page.add_init_script(MARK_FLIGHTS)
        for game in games:
            for part in parts:
                sit_down(page, game=game, seed=SEED)
                page.evaluate(LANDED)
                print(f"{game}: {part(page)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--only", nargs="+", choices=["weight", "taps", "frames", "offline"])
    parser.add_argument("--burden", action="store_true", help="waste 30 ms on each step of a drag")
    arguments = parser.parse_args()
    parts: dict[str, Callable[[Page], str]] = {
        "weight": weight,
        "taps": taps,
        "frames": lambda page: frames(page, arguments.burden),
    }
    wanted = arguments.only or [*parts, "offline"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium", "apt install chromium"))
        if at_table := [parts[name] for name in wanted if name in parts]:
            measure(browser, arguments.games, at_table)
        if "offline" in wanted:
            for line in second_visits(browser, arguments.games, SLOWDOWN):
                print(line, flush=True)


if __name__ == "__main__":
    main()
