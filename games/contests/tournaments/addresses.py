"""The address that is read off a projector: `/t/` and the first letters of the tournament's id.

That is only 30 bits, so wrong ones are rationed, and it stops working soon after the evening.
"""

import secrets
from datetime import timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models import Tournament
from players import ids, rates
from players.problems import not_found

# One case, and none that looks like another.
LETTERS, LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 6
LASTS_AFTER_THE_END = timedelta(days=7)


def new_id() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH)) + ids.new_id()[LENGTH:]


def short_path(tournament: Tournament) -> str:
    return reverse("tournament_by_code", args=[tournament.id[:LENGTH]])


def find(typed: str, asker: str) -> Tournament:
    """A whole room may ask from one address, so a right code is free. Past the ration it is refused too."""
    rates.WRONG_ADDRESSES.spend(asker, 0)
    code = typed.lower()
    if len(code) == LENGTH and set(code) <= set(LETTERS):
        current = Q(finished_at=None) | Q(finished_at__gt=timezone.now() - LASTS_AFTER_THE_END)
        # The oldest, so that a new one never takes a code that is on a wall.
        if found := Tournament.objects.filter(current, id__startswith=code).order_by("created_at").first():
            return found
    rates.WRONG_ADDRESSES.spend(asker)
    raise not_found()
