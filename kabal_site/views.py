"""The site's own pages: health, what browsers ask for by themselves, and errors."""

from functools import cache

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from games.deals import dailies
from players.problems import Problem, not_found, too_large


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        if not dailies.are_ready():
            response = HttpResponse("finding today's winnable deals\n", status=503, content_type="text/plain")
            dailies.log_as_waiting(response)
            return response
    except DatabaseError:
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def translations(request: HttpRequest, version: str, language: str) -> HttpResponse:
    """The scripts' texts. `version` is there to change the address when they change."""
    if language not in dict(settings.LANGUAGES):
        raise not_found()
    return HttpResponse(catalogue(language), content_type='text/javascript; charset="utf-8"')


@cache
def catalogue(language: str) -> bytes:
    with override(language):
        return JavaScriptCatalog(packages=["kabal_site"]).get(HttpRequest()).content


def problem_page(problem: Problem, request: HttpRequest | None = None) -> str:
    return render_to_string("error.html", {"problem": problem, "LANGUAGE_CODE": get_language()}, request)


def show_problem(request: HttpRequest, problem: Problem) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem.response()
    # The page of a server error must not ask the database who is signed in.
    page = problem_page(problem, request if problem.status < 500 else None)
    return HttpResponse(page, status=problem.status, headers=problem.headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return show_problem(request, too_large())
    return show_problem(
        request, Problem(400, "bad_request", _("The site could not understand that request."))
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show_problem(request, Problem(403, "forbidden", _("That is not open to you.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return show_problem(
        request, Problem(403, "csrf", _("That page had gone stale. Reload it and try again."))
    )


def page_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show_problem(request, not_found())


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("Something went wrong on our side. Your stored moves are safe.")
    return show_problem(request, Problem(500, "server_error", detail))
