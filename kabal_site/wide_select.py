"""On Windows, Twisted's event loop waits in `select`, which takes 512 sockets and ends the server at 513.

A browser holds up to seven, so a club would reach that.
"""

import asyncio
import select
import selectors
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey

from twisted.internet import asyncioreactor

MOST_AT_ONCE = 500
LONGEST_WAIT = 0.005

Ready = list[tuple[SelectorKey, int]]


def _ready(keys: list[SelectorKey], timeout: float) -> Ready:
    readers, writers = ([key.fd for key in keys if key.events & event] for event in (EVENT_READ, EVENT_WRITE))
    # Windows tells of a connection that could not be made in the third list.
    readable, writable, failed = select.select(readers, writers, writers, timeout)
    events = dict.fromkeys(readable, EVENT_READ)
    for descriptor in writable + failed:
        events[descriptor] = events.get(descriptor, 0) | EVENT_WRITE
    return [(key, events[key.fd]) for key in keys if key.fd in events]


class WideSelector(selectors.SelectSelector):
    def select(self, timeout: float | None = None) -> Ready:
        """We can wait for only one group, so briefly. It is the first, by which threads wake the loop."""
        if len(self.get_map()) <= MOST_AT_ONCE:
            return super().select(timeout)
        keys = list(self.get_map().values())
        first, *rest = (keys[start : start + MOST_AT_ONCE] for start in range(0, len(keys), MOST_AT_ONCE))
        ready = [each for group in rest for each in _ready(group, 0)]
        wait = LONGEST_WAIT if timeout is None else max(0, min(timeout, LONGEST_WAIT))
        return _ready(first, 0 if ready else wait) + ready


def install() -> None:
    """Before Daphne is imported, which keeps a reactor that it finds."""
    asyncioreactor.install(asyncio.SelectorEventLoop(WideSelector()))  # type: ignore[no-untyped-call]
