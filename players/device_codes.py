"""A short-lived code by which a player continues on another device.

Its length is what stops guessing: a million guesses, from any number of addresses, find a given code less
than once in 200 million times. A limit for the whole site would let one guesser lock everyone out.
"""

import secrets
import unicodedata
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from players.models import Departure, DeviceCode, Player
from players.problems import Problem

MINUTES = 10
LENGTH = 10
# Of signs that look alike only one is used, and the others are read as it.
SIGNS = "0123456789ACDEFHJKMNPRTVWXY"
LOOK_ALIKES = str.maketrans("OØQILZSGBU", "000112568V")


def _digest(typed: str) -> str:
    """Keyed, since a code is short enough to be searched for by someone with a copy of the database."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper())).translate(LOOK_ALIKES)
    return salted_hmac("device code", code, algorithm="sha256").hexdigest()


def _wrong() -> Problem:
    return Problem(403, "wrong_code", _("That code is wrong, used or too old. Check it, or get a new one."))


@transaction.atomic
def issue(player: Player) -> str:
    """Replaces the player's earlier code. It is not stored, and cannot be shown again."""
    code, now = "".join(secrets.choice(SIGNS) for _sign in range(LENGTH)), timezone.now()
    DeviceCode.objects.filter(expires_at__lte=now).delete()
    DeviceCode.objects.update_or_create(
        player=player,
        defaults={
            "digest": _digest(code),
            "password_mark": player.get_session_auth_hash(),
            "expires_at": now + timedelta(minutes=MINUTES),
        },
    )
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"


def owner(typed: str) -> Player:
    """Whom the code lets in. Asking does not spend it."""
    found = (
        DeviceCode.objects.filter(
            digest=_digest(typed), expires_at__gt=timezone.now(), player__is_active=True
        )
        .exclude(player__in=Departure.objects.values("player"))
        .select_related("player")
        .first()
    )
    if found is None or found.password_mark != found.player.get_session_auth_hash():
        raise _wrong()
    return found.player


@transaction.atomic
def spend(typed: str, newcomer: Player | None) -> Player:
    """The newcomer's own code goes too, so two guests who swap codes cannot each be merged into the other."""
    player = owner(typed)
    codes = DeviceCode.objects.filter(player__in=[player, newcomer or player])
    if _digest(typed) not in codes.select_for_update().order_by("pk").values_list("digest", flat=True):
        raise _wrong()
    codes.delete()
    return player
