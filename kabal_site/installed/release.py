"""What a device keeps for use with no network.

The pages are rendered once, for nobody, and travel as one file. So they hold nothing of a player, they are
all of one release, and a crowd that installs at once costs no rendering.
"""

import hashlib
import json
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import resolve, reverse
from django.utils import translation

from games.rules.registry import GAMES
from kabal_site.installed.needs import files_for
from kabal_site.middleware import CONTENT_SECURITY_POLICY


class Release(NamedTuple):
    version: str  # A digest of the contents, which name the static files by their prefix.
    contents: bytes


class Nobody(HttpRequest):
    """It has no cookie, no session and no host."""

    def __init__(self, path: str) -> None:
        super().__init__()
        self.method, self.path = "GET", path

    def build_absolute_uri(self, location: str | None = None) -> str:
        return location or self.path


made: dict[str, Release] = {}


def kept_paths() -> list[str]:
    of_games = [reverse(name, args=[game]) for name in ("offline_table", "lesson") for game in GAMES]
    return [reverse("offline"), *of_games]


def _rendered(path: str) -> str:
    match = resolve(path)
    return str(match.func(Nobody(path), **match.kwargs).text)


def release_in(language: str) -> Release:
    if language not in made:
        with translation.override(language):
            pages = {path: _rendered(path) for path in kept_paths()}
        headers = {
            "Content-Type": "text/html; charset=utf-8",
            "Content-Security-Policy": CONTENT_SECURITY_POLICY,
        }
        kept = {"files": files_for(pages.values()), "pages": pages, "headers": headers}
        contents = json.dumps(kept, ensure_ascii=False).encode()
        made[language] = Release(hashlib.sha256(contents).hexdigest()[:10], contents)
    return made[language]
