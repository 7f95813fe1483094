from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

Handler = Callable[[HttpRequest], HttpResponse]

# Django alone would answer a Nynorsk reader in English.
SPOKEN = {"nb": "nb", "nn": "nb", "no": "nb", "en": "en"}


def choose_language(accept_language: str, switched_to: str = "") -> str:
    wishes = [switched_to, *(tag for tag, weight in parse_accept_lang_header(accept_language) if weight)]
    return next((SPOKEN[code] for wish in wishes if (code := wish.split("-")[0]) in SPOKEN), "en")


def language_of(request: HttpRequest) -> str:
    switched_to = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return choose_language(request.headers.get("Accept-Language", ""), switched_to)


def language(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # The admin site is in English, like the docs that explain it.
        request.LANGUAGE_CODE = "en" if request.path.startswith("/admin/") else language_of(request)
        with translation.override(request.LANGUAGE_CODE):
            response = get_response(request)
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        response.headers.setdefault("Content-Language", request.LANGUAGE_CODE)
        return response

    return middleware
