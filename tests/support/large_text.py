"""A browser whose text is set to 200%, and what then does not fit."""

OUT_OF_REACH = """(width) => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const isFixed = root.matches(".game-page");
    const scrolling = "table, .rivals, .heats, #move-list";
    const excused = `.board *, .unseen, #typing, :is(.unseen, #typing, svg, ${scrolling}) *`;
    const isCut = (element) => getComputedStyle(element).textOverflow === "ellipsis";
    const found = [...root.querySelectorAll("*")].filter((element) => {
        if (element.matches(excused) || !element.checkVisibility()) return false;
        for (let above = element.parentElement; above; above = above.parentElement) {
            if (isCut(above)) return false;
        }
        const { left, right, bottom } = element.getBoundingClientRect();
        const isControl = element.matches("button, .button");
        if (isControl && element.scrollWidth > element.clientWidth + 2) return true;
        return left < -1 || right > width + 1 || (element.matches(".tool") && bottom > innerHeight + 1);
    }).map((element) => element.outerHTML.slice(0, 80));
    if (document.documentElement.scrollWidth > width) found.push("the page scrolls sideways");
    if (root.matches("dialog") && root.scrollWidth > root.clientWidth) found.push("too wide a dialog");
    const tables = [...root.querySelectorAll(".felt")].reduce((sum, felt) => sum + felt.offsetHeight, 0);
    if (isFixed && tables < innerHeight / 2) found.push("a small table");
    return found;
}"""


def enlarge_text(page, times=2):
    """As the browser's own setting does, which media queries heed too."""
    sizes = {"standard": 16 * times, "fixed": 13 * times}
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": sizes})


def out_of_reach(page):
    return page.evaluate(OUT_OF_REACH, page.viewport_size["width"])
