"""Refusals that reach a client. Every app raises these, so they live in the lowest one."""

from collections.abc import Iterable
from http import HTTPStatus

from django.http import JsonResponse
from django.utils.translation import gettext as _

MEDIA_TYPE = "application/problem+json"
SCHEMA = {
    "type": "object",
    "required": ["title", "status", "code", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string", "description": "What went wrong, for programs."},
        "detail": {"type": "string", "description": "The same for people, in their language."},
        "index": {"type": ["integer", "null"], "description": "The entry at fault."},
        "attempt": {"$ref": "#/components/schemas/Attempt"},
    },
}


class Problem(Exception):
    def __init__(self, status: int, code: str, detail: str, **extra: object) -> None:
        super().__init__(code)
        self.status = status
        self.code = code
        self.detail = detail
        self.extra = extra
        self.headers: dict[str, str] = {}

    def document(self) -> dict[str, object]:
        return {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
            **self.extra,
        }

    def response(self) -> JsonResponse:
        return JsonResponse(
            self.document(), status=self.status, content_type=MEDIA_TYPE, headers=self.headers
        )


def not_found() -> Problem:
    return Problem(404, "not_found", _("There is nothing at this address."))


def unauthorized() -> Problem:
    problem = Problem(401, "unauthorized", _("Sign in, or send a valid token."))
    problem.headers["WWW-Authenticate"] = "Bearer"
    return problem


def too_large() -> Problem:
    return Problem(413, "too_large", _("That is too large: the limit is 256 KiB."))


def invalid(place: Iterable[object], reason: str) -> Problem:
    field = ".".join(map(str, place))[:60]
    return Problem(422, "invalid_request", f"{field}: {reason}" if field else reason)


def try_again() -> Problem:
    problem = Problem(503, "try_again", _("The site cannot store anything just now. Try again."))
    problem.headers["Retry-After"] = "1"
    return problem
