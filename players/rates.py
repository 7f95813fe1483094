"""How often things may be done. Counts live in Django's cache, which processes share through Redis."""

import hashlib
import ipaddress
import math
import time
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from players.problems import Problem


class Rate(NamedTuple):
    name: str
    most: int
    seconds: int
    guards_a_secret: bool = False

    def wait(self, who: str, amount: int = 1) -> int:
        """Counts a use, and returns the seconds until it would be allowed: 0 if it is now."""
        if not (settings.RATE_LIMITS or self.guards_a_secret):
            return 0
        window, elapsed = divmod(time.time(), self.seconds)
        key = f"rate:{self.name}:{window:.0f}:{hashlib.sha256(who.encode(errors='replace')).hexdigest()[:24]}"
        try:
            used = amount if cache.add(key, amount, self.seconds + 1) else cache.incr(key, amount)
        except ValueError:  # The count went missing between the two calls.
            return 0
        return math.ceil(self.seconds - elapsed) if used > self.most else 0

    def spend(self, who: str, amount: int = 1) -> None:
        if seconds := self.wait(who, amount):
            raise too_often(seconds)


# For each address.
GUESTS = Rate("guests", 300, 300)
SOCKETS = Rate("sockets", 3000, 60)
REPLAYS = Rate("replays", 1200, 60)
SEARCHES = Rate("searches", 60, 60)
LETTERS = Rate("letters", 20, 3600, guards_a_secret=True)
CODES = Rate("codes", 60, 60, guards_a_secret=True)
WRONG_ADDRESSES = Rate("wrong-addresses", 120, 60, guards_a_secret=True)
# For each player.
ATTEMPTS = Rate("attempts", 120, 60)
MOVES = Rate("moves", 3000, 60)
HINTS = Rate("hints", 120, 60)
CREATIONS = Rate("creations", 60, 60)
EXPORTS = Rate("exports", 10, 600)
GUESSES = Rate("guesses", 10, 300, guards_a_secret=True)


def too_often(seconds: int) -> Problem:
    detail = _("That was too often. Try again in %(seconds)s seconds.") % {"seconds": seconds}
    problem = Problem(429, "rate_limited", detail, retry_after=seconds)
    problem.headers["Retry-After"] = str(seconds)
    return problem


def address_of(request: HttpRequest) -> str:
    """An IPv6 customer has a whole /64 to pick from."""
    text = str(request.META.get("REMOTE_ADDR", ""))
    if ":" in text and "." not in text:
        return str(ipaddress.ip_network(f"{text.partition('%')[0]}/64", strict=False))
    return text
