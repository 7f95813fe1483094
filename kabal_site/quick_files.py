"""A new visitor asks for dozens of files. Parsed and routed as other requests are, they would be much of the
cost of the visit, so the plain ones are answered as they come off the socket.
"""

import gzip
import re
from collections.abc import Callable
from functools import cache, partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from kabal_site import views
from kabal_site.asgi import files_and_pages
from kabal_site.installed import release
from kabal_site.installed import views as installed

# Files that views make, the same for everyone.
MADE: dict[str, Callable[[], HttpResponse]] = {
    reverse("manifest"): partial(installed.manifest, HttpRequest()),
    **{
        reverse("translations", args=[settings.STATIC_VERSION, language]): partial(
            views.translations, HttpRequest(), settings.STATIC_VERSION, language
        )
        for language, _name in settings.LANGUAGES
    },
}
# One whole request that keeps its connection, and has no body.
PLAIN_GET = re.compile(rb"GET (/[\w./-]+) HTTP/1\.1\r\n((?:[\w-]+:[^\r\n]*\r\n)+)\r\n")
SPECIAL = re.compile(rb"^(?:range|if-|content-|transfer-|expect|upgrade|connection:.*close)", re.MULTILINE)
TAKES_GZIP = re.compile(rb"^accept-encoding:.*\bgzip\s*(?:,|$)", re.MULTILINE)


@cache
def _add_release(language: str) -> None:
    """Rendering one would hold up every socket, so it comes this way only after a view has done that."""
    version = release.made[language].version
    MADE[reverse("service_worker", args=[language])] = partial(
        installed.service_worker, HttpRequest(), language
    )
    MADE[reverse("kept", args=[version, language])] = partial(
        installed.kept, HttpRequest(), version, language
    )


def reply_to(data: bytes) -> bytes | None:
    """None for anything that the server proper must see."""
    request = PLAIN_GET.fullmatch(data)
    if request is None:
        return None
    for language in tuple(release.made):
        _add_release(language)
    if (path := request[1].decode()) not in files_and_pages.files and path not in MADE:
        return None
    headers = request[2].lower()
    return None if SPECIAL.search(headers) else _reply(path, bool(TAKES_GZIP.search(headers)))


@cache
def _reply(path: str, takes_gzip: bool) -> bytes:
    if path in MADE:
        made = MADE[path]()
        kind, body, lasting = made["Content-Type"], made.content, made.get("Cache-Control", "no-cache")
        packing = "Content-Encoding: gzip\r\n" * takes_gzip
        body = gzip.compress(body) if takes_gzip else body
        head = f"Content-Type: {kind}\r\nCache-Control: {lasting}\r\nVary: Accept-Encoding\r\n{packing}"
        return f"HTTP/1.1 200 OK\r\n{head}Content-Length: {len(body)}\r\n\r\n".encode() + body
    encoding = {"HTTP_ACCEPT_ENCODING": "gzip" if takes_gzip else "identity"}
    reply = files_and_pages.files[path].get_response("GET", encoding)
    head = "".join(f"{name}: {value}\r\n" for name, value in reply.headers)
    with reply.file:
        return f"HTTP/1.1 200 OK\r\n{head}\r\n".encode() + bytes(reply.file.read())
