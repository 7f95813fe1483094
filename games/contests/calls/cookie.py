"""A cookie names what the player waits for. Without it, a page asks nothing and opens no socket."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.contests.calls.waits import waits_of
from players.identity import is_browser, signed_in
from players.middleware import Handler

# It proves nothing. site/site.js reads it, and games/heat/call.js keeps it up and clears it.
WAITS = "kabal_waits"
CALLS = re.compile(r"/api/v1/(races|matches|tournaments)\b.*")
PAGES = re.compile(r"/(races|matches|tournaments)/\w+")


def _may_begin_a_wait(request: HttpRequest) -> bool:
    """Joining does. So does opening a contest's page, for a device that did not do the joining."""
    addresses = CALLS if request.method == "POST" else PAGES
    return bool(addresses.fullmatch(request.path) and is_browser(request))


def note_waits(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if _may_begin_a_wait(request) and response.status_code < 400 and (player := signed_in(request)):
            if keys := sorted({wait.key for wait in waits_of([player.id])[player.id]}):
                response.set_cookie(
                    WAITS,
                    ".".join(keys),
                    max_age=settings.SESSION_COOKIE_AGE,
                    secure=settings.SESSION_COOKIE_SECURE,
                    samesite="Lax",
                )
            elif WAITS in request.COOKIES:
                response.delete_cookie(WAITS, samesite="Lax")
        return response

    return middleware
