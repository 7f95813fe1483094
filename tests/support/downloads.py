"""What a browser with an empty cache fetches for a page."""

from itertools import takewhile
from typing import NamedTuple

from games.rules.registry import GAMES

MOST_BYTES = 100 * 1024


class Downloads(NamedTuple):
    headers: dict[str, str]  # The page's own.
    addresses: list[str]
    size: int

    @property
    def games(self):
        """Those with a file among them."""
        return {
            game for game in GAMES for each in self.addresses if "/static/" in each and f"/{game}/" in each
        }


def downloads(page, path):
    """Up to site/app.js, which waits for the page to settle. test_installed.py weighs what follows it."""
    asked = []
    page.on("request", lambda request: asked.append(request))
    headers = page.goto(path, wait_until="networkidle").headers
    requests = list(takewhile(lambda request: not request.url.endswith("/site/app.js"), asked))
    size = sum(request.sizes()["responseBodySize"] for request in requests)
    return Downloads(headers, [request.url for request in requests], size)
