"""The geometry of small charts. Templates draw them as SVG."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

WIDTH, HEIGHT = 300, 60
CARDS_A_BAR = 4
CALENDAR_WEEKS = 20


class Day(NamedTuple):
    x: int
    y: int
    date: date
    kind: str


def bars(distribution: Sequence[int], own: int) -> list[dict[str, object]]:
    """A win has the last bar to itself."""
    *lost, won = distribution
    counts = [*(sum(lost[low : low + CARDS_A_BAR]) for low in range(0, len(lost), CARDS_A_BAR)), won]
    own_bar = own // CARDS_A_BAR if own < len(lost) else len(counts) - 1
    pitch = WIDTH // len(counts)
    heights = [max(3 if count else 1, HEIGHT * count // max(counts)) for count in counts]
    return [
        {
            "x": n * pitch,
            "y": HEIGHT - height,
            "width": pitch - 2,
            "height": height,
            "own": n == own_bar,
        }
        for n, height in enumerate(heights)
    ]


def line(ratings: Sequence[dict[str, Any]]) -> dict[str, object] | None:
    if len(ratings) < 2:
        return None
    first, last = ratings[0]["date"], ratings[-1]["date"]
    low, high = (extreme(each["rating"] for each in ratings) for extreme in (min, max))
    points = [
        (
            WIDTH * (each["date"] - first).days // (last - first).days,
            HEIGHT * (high - each["rating"]) // (high - low) if high > low else HEIGHT // 2,
        )
        for each in ratings
    ]
    path = " ".join(f"{x},{y}" for x, y in points)
    return {"points": path, "end": points[-1], "low": low, "high": high, "first": first, "last": last}


def calendar(days: Sequence[dict[str, Any]], practised: Collection[date], today: date) -> list[Day]:
    """A column for each week, from Monday down. A day with both a daily and practice shows the daily."""
    first = today - timedelta(days=today.weekday(), weeks=CALENDAR_WEEKS - 1)
    kinds = dict.fromkeys(practised, "practised")
    kinds |= {each["date"]: "won" if each["won"] else "played" for each in days}
    span = [first + timedelta(days=n) for n in range((today - first).days + 1)]
    return [Day(n // 7 * 15, n % 7 * 15, day, kinds.get(day, "")) for n, day in enumerate(span)]
