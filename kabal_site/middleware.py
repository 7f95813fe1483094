import logging
from contextlib import suppress
from urllib.parse import urlencode

from django.contrib import auth
from django.contrib.sessions.backends.base import UpdateError
from django.core.exceptions import BadRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.middleware.csrf import get_token
from django.urls import is_valid_path
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _

from games.worker.waiting import if_possible_now
from kabal_site import diagnoses
from kabal_site.views import show_problem
from players import cookies
from players.identity import signed_in
from players.middleware import Handler
from players.problems import Problem, try_again

logger = logging.getLogger(__name__)

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
NOT_PAGES = ("/api/", "/healthz", "/translations/", "/service-worker.", "/kept/")
SENTENCE_ENDINGS = ".,;:!?)]>'\"»”’…*/ "


def page_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # What a reply shows depends on who asks and when, so no shared cache may keep it.
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def tidy_query(get_response: Handler) -> Handler:
    """A blank parameter, as a form sends it, is one left out. NUL, on which PostgreSQL fails, is refused."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest
        if "" in request.GET.values():
            given = [(name, value) for name, value in request.GET.items() if value]
            request.GET = QueryDict(urlencode(given))
        return get_response(request)

    return middleware


def keep_signed_in(get_response: Handler) -> Handler:
    """Renews the session on the first visit of each day, or a later one if the database is busy then."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_page = not request.path.startswith(NOT_PAGES)
        if player := is_page and signed_in(request):
            get_token(request)  # Scripts read the CSRF cookie, so it must outlive any form.
            session, today = request.session, timezone.localdate().isoformat()
            if session.get("visited") != today:
                session["visited"], session.modified = today, False
                with if_possible_now(), suppress(UpdateError):
                    session.save()
                    session.modified = True
        response = get_response(request)
        if request.session.modified:
            cookies.name_player(request, response, request.session.get(auth.SESSION_KEY, ""))
        elif is_page:
            cookies.name_player(request, response, player.id if player else "")
        return response

    return middleware


def without_sentence_ending(request: HttpRequest) -> str | None:
    """A link that is pasted from a message often has the punctuation after it too."""
    path = request.path.rstrip(SENTENCE_ENDINGS)
    is_page = request.method == "GET" and not path.startswith("/api/")
    return escape_uri_path(path) if is_page and path != request.path and is_valid_path(path) else None


class Problems(MiddlewareMixin):
    """Pages refuse with the same exception as the API, and the API never answers in plain text."""

    # As the innermost, this keeps all middleware on one thread, instead of a hop for each.
    async_capable = False

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, OperationalError | InterfaceError):
            logger.warning("The database did not answer: %s", exception)
            return show_problem(request, try_again())
        return show_problem(request, exception) if isinstance(exception, Problem) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code in (401, 403):
            diagnoses.check_origin(request)
        if response.status_code == 404 and (meant := without_sentence_ending(request)):
            return HttpResponseRedirect(meant)
        if response.status_code != 405:
            return response
        problem = Problem(405, "method_not_allowed", _("That address does not take this method."))
        problem.headers["Allow"] = response["Allow"]
        return show_problem(request, problem)
