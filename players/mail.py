"""A player's email address, and the links that are sent to it."""

import logging
from smtplib import SMTPException

from allauth.account.forms import ResetPasswordForm
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import get_connection
from django.core.validators import validate_email
from django.http import HttpRequest
from django.utils.translation import gettext as _

from players import rates
from players.models import Player
from players.problems import Problem

logger = logging.getLogger(__name__)

UNDELIVERED = (OSError, SMTPException)


def require_mail(request: HttpRequest) -> None:
    if not settings.SENDS_MAIL:
        raise Problem(409, "no_mail", _("This site sends no email. Use a recovery code instead."))
    rates.LETTERS.spend(rates.address_of(request))


def read_address(request: HttpRequest, typed: str) -> str:
    """Empty, or one that may be written to now."""
    if email := typed.strip().lower():
        require_mail(request)
        try:
            validate_email(email)
        except ValidationError as error:
            raise Problem(422, "bad_email", " ".join(error.messages)) from None
    return email


def set_address(request: HttpRequest, player: Player, email: str) -> bool:
    """A confirmed address stays until the link to the new one is followed. An empty one removes both.

    False if the link could not be sent, and then nothing has changed.
    """
    addresses = EmailAddress.objects.filter(user=player)
    if email:
        address, created = addresses.get_or_create(user=player, email=email)
        if not address.verified:
            try:
                address.send_confirmation(request)
            except UNDELIVERED as error:
                _log(error)
                if created:
                    address.delete()
                return False
        addresses.filter(verified=False).exclude(id=address.id).delete()
    else:
        addresses.delete()
    player.email = addresses.filter(verified=True).values_list("email", flat=True).first() or email
    player.save(update_fields=["email"])
    return True


def awaiting_confirmation(player: Player) -> str | None:
    address = EmailAddress.objects.filter(user=player, verified=False).first()
    return str(address.email) if address else None


def send_reset_link(request: HttpRequest, typed: str) -> None:
    """Says nothing of whether the address is known, so the mail server is tried for any address."""
    require_mail(request)
    try:
        with get_connection():
            pass
    except UNDELIVERED as error:
        _log(error)
        raise unsent() from None
    form = ResetPasswordForm({"email": typed.strip()})
    if form.is_valid() and EmailAddress.objects.filter(email=typed.strip().lower(), verified=True).exists():
        try:
            form.save(request)
        except UNDELIVERED as error:
            _log(error)


def unsent() -> Problem:
    return Problem(409, "mail_failed", _("The email could not be sent. Try again later."))


def _log(error: Exception) -> None:
    logger.warning("Mail could not be sent: %s", type(error).__name__)
