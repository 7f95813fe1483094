"""The session's cookie, and one beside it that tells a page's script who is signed in."""

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

from players import sessions
from players.identity import is_browser

# It holds the player's public id, and proves nothing. site/api.js reads it.
PLAYER = "kabal_player"


def _set(response: HttpResponse, name: str, value: str, *, httponly: bool = True) -> None:
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=httponly,
        samesite="Lax",
    )


def name_player(request: HttpRequest, response: HttpResponse, player_id: str) -> None:
    if not player_id:
        if PLAYER in request.COOKIES:
            response.delete_cookie(PLAYER, samesite="Lax")
    elif request.session.modified or request.COOKIES.get(PLAYER) != player_id:
        _set(response, PLAYER, player_id, httponly=False)


def _key_in_use(request: HttpRequest) -> str | None:
    """Only if the request has read the session already, and found a player in it."""
    session = request.session
    return session.session_key if session.accessed and auth.SESSION_KEY in session else None


class SessionMiddleware(middleware.SessionMiddleware):
    """Also takes a session under Django's usual name. In a browser that cookie may be another site's, so
    it is never set or deleted there.
    """

    def process_request(self, request: HttpRequest) -> None:
        request.session = sessions.SessionStore(sessions.key_of(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        name = settings.SESSION_COOKIE_NAME
        if renewed := response.cookies.get(name):
            if renewed.value and not is_browser(request):  # A program may pick its cookie out by name.
                _set(response, sessions.FORMER_COOKIE, renewed.value)
        elif name not in request.COOKIES and response.status_code < 500 and (key := _key_in_use(request)):
            _set(response, name, key)
        return response
