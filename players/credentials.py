"""What a socket was let in by, kept so that many can be checked again at once."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from players import identity, sessions
from players.models import Player, Token, digest_of


class Credential(NamedTuple):
    player_id: str
    token_digest: str = ""
    session_key: str = ""
    password_hash: str = ""  # A session ends with the password, and a token does not.

    def __repr__(self) -> str:
        return f"Credential of {self.player_id}"


def of_handshake(request: HttpRequest) -> tuple[Player, Credential] | tuple[None, None]:
    """A cookie counts only from our own origin, since browsers send it to sockets from any page."""
    if player := identity.token_holder(request):
        return player, Credential(player.id, token_digest=digest_of(identity.bearer_secret(request) or ""))
    if identity.is_own_origin(request):
        key = sessions.key_of(request)
        request.session = sessions.SessionStore(key)
        if key and (player := identity.signed_in(request)):
            return player, Credential(player.id, session_key=key, password_hash=player.password)
    return None, None


def still_valid(held: Collection[Credential]) -> set[Credential]:
    """At most three queries, however many are held."""
    players = Player.objects.filter(id__in={each.player_id for each in held}, is_active=True)
    tokens = Token.objects.filter(digest__in={each.token_digest for each in held} - {""})
    open_sessions = Session.objects.filter(
        session_key__in={each.session_key for each in held} - {""}, expire_date__gt=timezone.now()
    )
    passwords = dict(players.values_list("id", "password"))
    digests = set(tokens.values_list("digest", flat=True))
    keys = set(open_sessions.values_list("session_key", flat=True))
    return {
        each
        for each in held
        if (each.token_digest in digests and each.player_id in passwords)
        or (each.session_key in keys and each.password_hash == passwords.get(each.player_id))
    }
