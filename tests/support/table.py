"""Playing through the page."""

from playwright.sync_api import expect

from games.rules.notation import card_move

expect.set_options(timeout=15_000)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 667, "height": 375}}
STILL = {"reduced_motion": "reduce"}
# Or every new browser would install the app.
NO_WORKER = {"service_workers": "block"}


def api(page, method, path, body=None):
    """Calls the API as the site's own scripts do."""
    if page.url == "about:blank":
        page.goto("/settings")
    return page.evaluate(
        """async ([method, path, body]) => {
            const beside = document.querySelector("script[src$='site.js']").src;
            const { call } = await import(new URL("api.js", beside));
            return call(method, path, body ?? undefined);
        }""",
        [method, path, body],
    )


def sit_down(page, *moves, **start):
    """Starts a game, plays `moves` behind the scenes, and opens its table."""
    attempt = api(page, "POST", "/attempts", start)
    api(page, "POST", f"/attempts/{attempt['id']}/moves", {"after": 0, "moves": moves})
    page.goto(f"/games/{attempt['id']}")
    page.wait_for_selector("[data-card]")
    return attempt


def drawn(page):
    return page.evaluate(
        """() => Object.fromEntries([...document.querySelectorAll("#board [data-pile]")].map((pile) =>
            [pile.dataset.pile,
             [...pile.querySelectorAll(".card")].map((card) => card.dataset.card ?? "??")]))"""
    )


def waits_for_nothing(page):
    expect(page.locator("#game")).to_have_attribute("data-waiting", "0")


def settled(page):
    """The server's attempt, once the page has nothing left to send and draws the same."""
    waits_for_nothing(page)
    attempt = api(page, "GET", f"/attempts/{page.url.split('/')[-1]}")
    assert drawn(page) == attempt["piles"]
    return attempt


def figure(page, name):
    return page.locator(f"[data-figure={name}]")


def by_hand(entry):
    """A pair is made as one card is moved onto the other."""
    return card_move(entry.replace("+", "-"))


def point(page, pile, count=1):
    """The index of the card so many from the top, or the empty pile. It waits for a card to turn up."""
    found = page.evaluate(
        """async ([name, count]) => {
            const pile = document.querySelector(`#board :is([data-pile=${name}], [data-button=${name}])`);
            const liesFaceDown = name === "s" && !document.querySelector("#board [data-button]");
            const card = () => [...pile.querySelectorAll(".card")].at(-count);
            const isTurning = () => !liesFaceDown && card()?.matches(".down");
            while (isTurning()) await new Promise((resolve) => setTimeout(resolve, 5));
            const { x, y } = pile.getBoundingClientRect();
            const width = (card() ?? pile).offsetWidth;
            return [x + (card()?.offsetLeft ?? 0) + width / 2, y + (card()?.offsetTop ?? 0) + 7];
        }""",
        [pile, count],
    )
    return tuple(found)


def drag(page, entry):
    source, count, target = by_hand(entry)
    start, end = point(page, source, count), point(page, target)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def swipe(page, entry):
    """A drag by finger."""
    source, count, target = by_hand(entry)
    start, end = (
        [dict(zip("xy", at, strict=True))] for at in (point(page, source, count), point(page, target))
    )
    touch = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", start), ("touchMove", end), ("touchEnd", [])):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.detach()


def tap(page, entry):
    if page.locator("#board [data-pile=t10]").count():
        swipe(page, entry)  # Here a tap picks the column itself, and a solver often wants another.
        return
    source, count, target = by_hand(entry)
    start, end = point(page, source, count), point(page, target)
    if target[0] != "f" and not (piles := drawn(page))[target] and "c1" in piles and "t1" in piles:
        start, end = end, start  # With cells to choose from, an empty place is tapped first.
    page.touchscreen.tap(*start)
    if page.locator(".chosen").count():
        page.touchscreen.tap(*end)


def play_out(page, line, move=drag):
    """Stops early if the game finishes itself."""
    page.evaluate("document.documentElement.dataset.sendUp = 'off'")  # The line has those moves too.
    has_stock = page.locator("#board [data-pile=s]").count()
    draws = "draw" if page.locator("#board [data-button=draw]").count() else "s"
    for entry in line:
        if has_stock and page.locator("#resign[aria-disabled=true]").count():
            return
        if entry not in ("draw", "redeal"):
            move(page, entry)
        elif has_stock:
            (page.touchscreen.tap if move in (tap, swipe) else page.mouse.click)(*point(page, draws))
        else:
            page.click("#redeal")
            waits_for_nothing(page)
