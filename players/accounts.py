"""From guest to account and back in again. allauth checks and throttles passwords."""

import secrets

from allauth.account.adapter import get_adapter
from django.contrib.auth import update_session_auth_hash
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from players import names, rates
from players.identity import signed_in
from players.models import Player, digest_of
from players.problems import Problem

CODE_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"  # None that can be misread as another.
SIGN_IN_PAUSE = 300


def check_password_strength(player: Player, password: str) -> None:
    try:
        get_adapter().clean_password(password, user=player)
    except ValidationError as error:
        raise Problem(422, "bad_password", " ".join(error.messages)) from None


def set_password(request: HttpRequest, player: Player, password: str) -> None:
    """Other browsers are signed out by it, and this one is not."""
    stays_signed_in = signed_in(request) == player
    check_password_strength(player, password)
    player.set_password(password)
    player.save(update_fields=["password"])
    if stays_signed_in:
        request.user = player
        update_session_auth_hash(request, player)


def new_recovery_code(player: Player) -> str:
    groups = ["".join(secrets.choice(CODE_LETTERS) for _letter in range(5)) for _group in range(4)]
    player.recovery_digest = digest_of("".join(groups))
    player.save(update_fields=["recovery_digest"])
    return "-".join(groups)


def revoke_secrets(player: Player) -> None:
    """Ends the ways in that a new password alone leaves open."""
    player.tokens.all().delete()
    player.recovery_digest = ""
    player.save(update_fields=["recovery_digest"])


def confirm_password(player: Player, password: str) -> None:
    rates.GUESSES.spend(player.id + player.password)  # A new password lifts the lock.
    if not player.check_password(password):
        raise Problem(403, "wrong_password", _("That is not your password."))


def authenticate(request: HttpRequest, name: str, password: str) -> Player:
    try:
        player = get_adapter().authenticate(request, username=Player.objects.key_for(name), password=password)
    except ValidationError:
        raise rates.too_often(SIGN_IN_PAUSE) from None
    if not isinstance(player, Player):
        raise Problem(403, "wrong_password", _("The name or the password is wrong."))
    if not player.is_active:
        raise Problem(403, "banned", _("This account has been closed by those who run the site."))
    return player


def recover(name: str, code: str) -> Player:
    rates.GUESSES.spend(names.name_key(name))
    digest = digest_of("".join(filter(str.isalnum, code.upper())))
    player = Player.objects.filter(
        name_key=Player.objects.key_for(name), recovery_digest=digest, is_active=True
    ).first()
    if player is None:
        raise Problem(403, "wrong_code", _("The name or the recovery code is wrong."))
    return player
