from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from players import accounts
from players.models import Player


def _public(link: str) -> str:
    """allauth builds a link from the Host header, which is the asker's to choose."""
    return settings.PUBLIC_URL + urlsplit(link).path if settings.PUBLIC_URL else link


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Guesses are counted for each password, so a new one lifts the lock.

        allauth would add the Host header, which a guesser can vary.
        """
        name = str(credentials.get("username") or credentials.get("email"))
        return f"{name}:{Player.objects.filter(name_key=name).values_list('password', flat=True).first()}"

    def set_password(self, user: Player, password: str) -> None:
        """Only a reset comes this way, and whoever had the account before must keep no way in."""
        with transaction.atomic():
            super().set_password(user, password)
            accounts.revoke_secrets(user)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: object) -> str:
        return _public(super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _public(super().get_reset_password_from_key_url(key))
