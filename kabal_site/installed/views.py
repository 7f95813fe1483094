"""The manifest, the service worker, and what it keeps. All are the same for everyone."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control

from kabal_site.installed.release import Release, release_in
from players.problems import not_found


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    colours = {"background_color": "#f6f1e7", "theme_color": "#235a4a"}
    document = {"id": "/", "name": "Kabal", "start_url": "/", "display": "standalone", "icons": icons}
    return JsonResponse(document | colours, content_type="application/manifest+json")


def _release_or_404(language: str) -> Release:
    if language not in dict(settings.LANGUAGES):
        raise not_found()
    return release_in(language)


@cache_control(no_cache=True)
def service_worker(request: HttpRequest, language: str) -> HttpResponse:
    """Browsers ask for this after every page, and install it anew if a byte has changed."""
    version = _release_or_404(language).version
    release = {"version": version, "contents": reverse("kept", args=[version, language])}
    script = f'self.release = {json.dumps(release)};\nimportScripts("{static("site/service-worker.js")}");\n'
    return HttpResponse(script, content_type="text/javascript")


@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def kept(request: HttpRequest, version: str, language: str) -> HttpResponse:
    """While processes of two releases answer in turn, a worker must not be given the other's."""
    release = _release_or_404(language)
    if version != release.version:
        raise not_found()
    return HttpResponse(release.contents, content_type="application/json")
