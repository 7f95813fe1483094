"""From guest to account and back in again. allauth checks and throttles passwords, and sends the mail."""

import logging
import secrets
from smtplib import SMTPException

from allauth.account.adapter import get_adapter
from allauth.account.forms import ResetPasswordForm
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.http import HttpRequest
from django.utils.translation import gettext as _

from players import names, rates
from players.identity import signed_in
from players.models import Player, digest_of
from players.problems import Problem

logger = logging.getLogger(__name__)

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


def confirm_password(player: Player, password: str) -> None:
    rates.GUESSES.spend(player.id)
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


def require_mail(request: HttpRequest) -> None:
    if not settings.SENDS_MAIL:
        raise Problem(409, "no_mail", _("This site sends no email. Use a recovery code instead."))
    rates.LETTERS.spend(rates.address_of(request))


def set_email(request: HttpRequest, player: Player, typed: str) -> None:
    """An address counts once the link that is sent to it has been followed. An empty one removes it."""
    email = typed.strip().lower()
    if email:
        require_mail(request)
        try:
            validate_email(email)
        except ValidationError as error:
            raise Problem(422, "bad_email", " ".join(error.messages)) from None
    former = list(EmailAddress.objects.filter(user=player).values_list("id", flat=True))
    if email:
        address, created = EmailAddress.objects.get_or_create(user=player, email=email)
        try:
            address.send_confirmation(request)
        except (OSError, SMTPException) as error:
            if created:
                address.delete()
            raise _unsent(error) from None
        former = [id_ for id_ in former if id_ != address.id]
    EmailAddress.objects.filter(id__in=former).delete()
    player.email = email
    player.save(update_fields=["email"])


def send_reset_link(request: HttpRequest, typed: str) -> None:
    """Says nothing of whether the address is known."""
    require_mail(request)
    form = ResetPasswordForm({"email": typed.strip()})
    if form.is_valid() and EmailAddress.objects.filter(email=typed.strip().lower(), verified=True).exists():
        try:
            form.save(request)
        except (OSError, SMTPException) as error:
            raise _unsent(error) from None


def _unsent(error: Exception) -> Problem:
    logger.warning("Mail could not be sent: %s", type(error).__name__)
    return Problem(409, "mail_failed", _("The email could not be sent. Try again later."))
