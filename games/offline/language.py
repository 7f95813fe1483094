from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation


def in_asked_language(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """`?language=nb` picks the language, so that a device can keep a page in each."""

    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: str) -> HttpResponse:
        language = request.GET.get("language", "")
        if language not in dict(settings.LANGUAGES):
            return view(request, **arguments)
        request.META["QUERY_STRING"] = ""  # Or the page's own switch would lead back to this language.
        with translation.override(language):
            response = view(request, **arguments)
        response["Content-Language"] = language
        return response

    return wrapped
