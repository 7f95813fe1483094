"""The address that is read off a projector: `/t/` and the first letters of the tournament's id."""

import secrets

from django.urls import reverse

from games.models import Tournament
from players import ids

# One case, and none that looks like another.
LETTERS, LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 6


def new_id() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH)) + ids.new_id()[LENGTH:]


def short_path(tournament: Tournament) -> str:
    return reverse("tournament_by_code", args=[tournament.id[:LENGTH]])


def find(code: str) -> Tournament | None:
    if len(code) != LENGTH:
        return None
    return Tournament.objects.filter(id__startswith=code.lower()).order_by("-created_at").first()
