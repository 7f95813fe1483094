"""Dropped frames, as Chromium's compositor reports them. Nothing runs in the page for each frame."""

import json
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from playwright.sync_api import Page

TICK = 1000 / 60
CATEGORIES = ["disabled-by-default-devtools.timeline.frame", "blink.user_timing"]


class Frames(NamedTuple):
    due: int = 0
    dropped: int = 0
    wait: float = 0  # The longest, in milliseconds, from a motion's start to its first picture.

    @classmethod
    def total(cls, counts: "list[Frames]") -> "Frames":
        due, dropped, waits = zip(*counts, strict=True)
        return cls(sum(due), sum(dropped), max(waits))

    def __str__(self) -> str:
        return f"{self.dropped / self.due:.1%} of {self.due} after {self.wait:.0f} ms"


def traced(page: Page, act: Callable[[], object]) -> list[dict[str, Any]]:
    browser = page.context.browser
    assert browser
    browser.start_tracing(page=page, categories=CATEGORIES)
    act()
    events: list[dict[str, Any]] = json.loads(browser.stop_tracing())["traceEvents"]
    return events


def ticks_of(events: list[dict[str, Any]]) -> dict[int, list[dict[str, Any]]]:
    """The reports on each tick of the display, from the page's mark `from` to its mark `until`."""
    marks = {event["name"]: event for event in events if event["name"] in ("from", "until")}
    start, end = marks["from"], marks["until"]
    ticks = defaultdict(list)
    for event in events:
        is_report = (event["name"], event["ph"], event["pid"]) == ("PipelineReporter", "b", start["pid"])
        if is_report and start["ts"] <= event["ts"] <= end["ts"]:
            [report] = event["args"].values()
            ticks[report["frame_sequence"]].append(report)
    return ticks


def frames_of(events: list[dict[str, Any]], *, is_constant: bool = False) -> Frames:
    """
    Counts from the first tick that showed a new picture to the last.

    A tick is dropped if it showed none though one was wanted, or if Chromium says that it harmed
    smoothness. Where the motion `is_constant`, as under a moving finger, every tick wants a picture.
    """
    ticks = ticks_of(events)
    states = {tick: {report["state"] for report in reports} for tick, reports in ticks.items()}
    shown = {tick for tick in ticks if states[tick] & {"STATE_PRESENTED_ALL", "STATE_PRESENTED_PARTIAL"}}
    span = range(min(shown), max(shown) + 1)
    due = [tick for tick in span if is_constant or states.get(tick) != {"STATE_NO_UPDATE_DESIRED"}]
    harmed = {tick for tick in ticks if any(report.get("affects_smoothness") for report in ticks[tick])}
    dropped = sum(tick not in shown or tick in harmed for tick in due)
    return Frames(len(due), dropped, (min(shown) - min(ticks) + 1) * TICK)
