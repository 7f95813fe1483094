from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from players.models import Player


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth adds the Host header, which a guesser can vary."""
        return str(credentials.get("username") or credentials.get("email"))

    def set_password(self, user: Player, password: str) -> None:
        """Only a reset comes this way, and whoever had the account before must not keep a token."""
        super().set_password(user, password)
        user.tokens.all().delete()
