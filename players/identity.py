"""Who is asking: by bearer token or by session cookie."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest
from django.utils import timezone
from ninja.security import HttpBearer, SessionAuth

from players.models import Player, Token
from players.problems import unauthorized


def bearer_secret(request: HttpRequest) -> str | None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def token_holder(request: HttpRequest) -> Player | None:
    """None without a bearer header. A wrong token is refused, never taken for a stranger."""
    if (secret := bearer_secret(request)) is None:
        return None
    if player := Token.objects.owner(secret):
        return player
    raise unauthorized()


def signed_in(request: HttpRequest) -> Player | None:
    user = request.user if hasattr(request, "user") else auth.get_user(request)
    return user if isinstance(user, Player) else None


def visitor(request: HttpRequest) -> Player | None:
    """For calls that only read, and so need no CSRF check."""
    return token_holder(request) or signed_in(request)


def is_own_origin(request: HttpRequest) -> bool:
    origin = request.headers.get("Origin", "")
    if origin and origin == settings.PUBLIC_URL:
        return True
    try:
        parts = urlsplit(origin)
    except ValueError:
        return False
    schemes = ("https",) if settings.SESSION_COOKIE_SECURE else ("http", "https")
    return parts.scheme in schemes and parts.netloc == request.get_host()


def is_browser(request: HttpRequest) -> bool:
    return request.headers.get("User-Agent", "").startswith("Mozilla/")


def tell(request: HttpRequest, text: str) -> None:
    """On the next page. A program loads none, so its notices would pile up."""
    if is_browser(request) and bearer_secret(request) is None:
        messages.info(request, text)


def sign_in(request: HttpRequest, player: Player) -> None:
    auth.login(request, player, backend=settings.AUTHENTICATION_BACKENDS[0])
    request.session["visited"] = timezone.localdate().isoformat()
    request.session.save()


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return token_holder(request)


class Cookie(SessionAuth):
    def __call__(self, request: HttpRequest) -> Player | None:
        # Asking who first gives a stranger 401, where the CSRF check would give a puzzling 403.
        return super().__call__(request) if signed_in(request) else None


PLAYERS_ONLY = [Bearer(), Cookie()]


class PlayerRequest(HttpRequest):
    """A request that has passed `PLAYERS_ONLY`."""

    auth: Player
