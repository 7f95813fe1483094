"""Joins the apps' routers into one API, in which every error is a problem document."""

import logging
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.parser import Parser

import games.contests.matches.api
import games.contests.races.api
import games.contests.tournaments.api
import games.web.api
import leaderboard.api
import leaderboard.leagues.api
import leaderboard.seasons.api
import players.account_api
import players.api
import portal.api
import portal.tv
from games.rules.documents import decode, read_object
from games.rules.errors import Refusal
from games.web.errors import as_problem
from players import problems
from players.problems import Problem

logger = logging.getLogger(__name__)


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return read_object(decode(request.body))


class Api(NinjaAPI):
    def get_openapi_schema(self, *args: Any, **kwargs: Any) -> OpenAPISchema:
        """Add what holds for every call: its errors, and that signing in is optional unless stated."""
        document = super().get_openapi_schema(*args, **kwargs)
        document["components"]["schemas"]["Problem"] = problems.SCHEMA
        refusal = {
            "description": "A refusal, as an RFC 9457 problem document.",
            "content": {problems.MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
        }
        for calls in document["paths"].values():
            for call in calls.values():
                call["responses"]["default"] = refusal
                call.setdefault("security", [{}, {"Bearer": []}, {"Cookie": []}])
        return document


api = Api(title="Kabal", version="1", urls_namespace="api", docs_url=None, parser=StrictParser())
for module in (
    players.api,
    players.account_api,
    games.web.api,
    games.contests.races.api,
    games.contests.matches.api,
    games.contests.tournaments.api,
    portal.tv,
    leaderboard.api,
    portal.api,
    leaderboard.leagues.api,
    leaderboard.seasons.api,
):
    api.add_router("", module.router)


def problem_for(error: BaseException) -> Problem:
    match error:
        case Problem():
            return error
        case Refusal():
            return as_problem(error)
        case ValidationError():
            return problems.invalid(error.errors[0]["loc"][-1:], error.errors[0]["msg"])
        case AuthenticationError():
            return problems.unauthorized()
        case HttpError(status_code=403):
            return Problem(403, "csrf", _("That page had gone stale. Reload it and try again."))
        case HttpError(__cause__=Refusal() as unreadable):
            return as_problem(unreadable, status=400)
        case RequestDataTooBig():
            return problems.too_large()
        case Http404():
            return problems.not_found()
        case OperationalError() | InterfaceError():
            logger.warning("The database did not answer: %s", error)
            return problems.try_again()
    raise error


def refuse(request: HttpRequest, error: Any) -> HttpResponse:
    return problem_for(error).response()


for kind in (Exception, Http404, HttpError, ValidationError, AuthenticationError):
    api.add_exception_handler(kind, refuse)
