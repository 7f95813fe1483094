from pathlib import Path

import pytest

from tests.conftest import unless_missing
from tests.support.large_text import enlarge_text, out_of_reach
from tests.support.long import long
from tests.support.services import Missing
from tests.support.site import Site
from tests.support.table import PHONE, STILL
from tests.support.tour import furnish, visit

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# To preload, axe would copy imported stylesheets into the page, which its policy forbids.
VIOLATIONS = """async () =>
    (await axe.run({ preload: false })).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""


SMALL = {"color_scheme": "light", "locale": "nb-NO"} | PHONE
MOST_SEEN = ("home", "yukon", "result", "leaderboard", "profile", "league", "tournament", "lesson", "offline")


@pytest.mark.parametrize(
    ("device", "only"),
    [(SMALL, MOST_SEEN), long(SMALL, None), long({"color_scheme": "dark"}, None)],
    ids=["most seen", "light", "dark"],
)
def test_axe_finds_no_violation_and_every_page_fits_also_with_large_text(open_page, device, only):
    with unless_missing():
        if not AXE.exists():
            raise Missing("axe-core is not installed (npm ci).")
    with Site() as site:
        page, found = open_page(site, **device, **STILL), {}
        addresses = furnish(site, page)
        for name in only or addresses:
            visit(page, addresses[name])
            page.evaluate(AXE.read_text())
            page.evaluate("axe.configure({ rules: [{ id: 'target-size', enabled: true }] })")
            found[name] = page.evaluate(VIOLATIONS)
            if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
                found[name].append("too wide")
            if device.get("is_mobile"):
                enlarge_text(page)
                found[name] += out_of_reach(page)
                enlarge_text(page, 1)
    assert {name: faults for name, faults in found.items() if faults} == {}
