"""The reply to a request that there is no room for. It is made on the event loop, so it must cost little."""

import io
import random
from functools import cache

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from games.live.consumer import Scope
from kabal_site import metrics
from kabal_site.middleware import CONTENT_SECURITY_POLICY
from kabal_site.views import problem_page
from players.middleware import language_of
from players.problems import Problem


def problem() -> Problem:
    return Problem(503, "busy", _("The site is very busy just now. Send it again in a moment."))


@cache
def page(language: str, repeats_itself: bool) -> str:
    shown = problem()
    if repeats_itself:
        shown.detail = _("The site is very busy just now. Trying again in a moment…")
    return problem_page(shown)


def response_to(scope: Scope) -> HttpResponse:
    """Nothing of the request has been done, so any request may be sent again."""
    metrics.RESPONSES.labels(503).inc()
    language = language_of(ASGIRequest(scope | {"query_string": b""}, io.BytesIO()))
    seconds = str(random.randint(1, 4))  # So that those who were turned away together come back apart.
    with translation.override(language):
        is_api = scope["path"].startswith("/api/")
        repeats_itself = not is_api and scope["method"] == "GET"  # A form would come back without its fields.
        response = (
            problem().response() if is_api else HttpResponse(page(language, repeats_itself), status=503)
        )
    response["Retry-After"], response["Cache-Control"] = seconds, "no-store"
    response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    if repeats_itself:
        response["Refresh"] = seconds  # Browsers do not heed Retry-After.
    return response
