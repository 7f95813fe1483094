"""An attempt's time. A ranked game's clock never stops, and a practice game's leaves its pauses out."""

from datetime import datetime, timedelta

from games.play.snapshots import Row

MILLISECOND = timedelta(milliseconds=1)
# A phone may close a tab without a word, so a practice game that is left this long has paused by itself.
LONGEST_THOUGHT = timedelta(minutes=15)


def stopped_at(row: Row, now: datetime) -> datetime:
    """When the clock stopped, or `now` if it runs."""
    return now if row.ranked else min(now, row.paused_at or row.changed_at + LONGEST_THOUGHT)


def running(row: Row, now: datetime) -> Row:
    """The row with any pause ended."""
    paused = row.paused_milliseconds + (now - stopped_at(row, now)) // MILLISECOND
    return row._replace(changed_at=now, paused_at=None, paused_milliseconds=paused)


def elapsed(row: Row, now: datetime) -> int:
    played = (stopped_at(row, now) - row.started_at) // MILLISECOND - row.paused_milliseconds
    return max(row.milliseconds, played)  # A clock may be set back.
