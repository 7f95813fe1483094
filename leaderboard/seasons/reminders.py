"""A season as a calendar file (RFC 5545), with an event and an alarm on each day that counts.

Each event is given in UTC, so it is at noon on the site's clock all year, with no time zone to describe.
"""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from leaderboard.models import Season

NOON, LENGTH = time(12), timedelta(minutes=15)
LONGEST_LINE = 75  # In octets.


def calendar(season: Season, link: str | None) -> bytes:
    lines = [
        *("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Kabal//Seasons//EN"),
        *(line for day in season.days() for line in _event(season, day, link)),
        "END:VCALENDAR",
    ]
    return b"".join(map(_folded, lines))


def _event(season: Season, day: date, link: str | None) -> Iterator[str]:
    start = datetime.combine(day, NOON, timezone.get_default_timezone())
    title = _text(f"Kabal: {season.league.name}, {season.name}")
    yield "BEGIN:VEVENT"
    yield f"UID:kabal-{season.id}-{day:%Y%m%d}"  # Importing the file again then adds nothing twice.
    yield f"DTSTAMP:{_moment(timezone.now())}"
    yield f"DTSTART:{_moment(start)}"
    yield f"DTEND:{_moment(start + LENGTH)}"
    yield f"SUMMARY:{title}"
    reminder = _("Today counts in the season. Play when it suits you.")
    yield "DESCRIPTION:" + _text("\n".join(filter(None, (reminder, link))))
    if link:
        yield f"URL:{link}"
    yield "TRANSP:TRANSPARENT"
    yield from ("BEGIN:VALARM", "ACTION:DISPLAY", f"DESCRIPTION:{title}", "TRIGGER:PT0S", "END:VALARM")
    yield "END:VEVENT"


def _moment(when: datetime) -> str:
    return f"{when.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _text(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", text).replace("\n", "\\n")


def _folded(line: str) -> bytes:
    """Never in the middle of a character."""
    pieces = [b""]
    for octets in map(str.encode, line):
        if len(pieces[-1]) + len(octets) > LONGEST_LINE:
            pieces.append(b" ")
        pieces[-1] += octets
    return b"\r\n".join(pieces) + b"\r\n"
