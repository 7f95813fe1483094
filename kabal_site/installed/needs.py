"""The files that a page can come to ask for, found by following its links and imports."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders

from games.rules.registry import GAMES

LINKED = re.compile(r'(?:src|href)="(/(?:static|translations)/[^"#]+)')
# Types are imported in comments, and no browser fetches those.
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
NAMED = re.compile(r'(?:from |import |import\(|URL\(|url\()["`]([^"`\s]+?\.(?:js|css|svg|png))')


@cache
def _sources() -> dict[str, Path]:
    return {
        f"{settings.STATIC_URL}{Path(name).as_posix()}": Path(storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list([])
    }


def _named_in(address: str) -> set[str]:
    """An address with `${game}` in it stands for that file of every game."""
    if address not in _sources() or not address.endswith((".js", ".css")):
        return set()
    source = COMMENT.sub("", _sources()[address].read_text(encoding="utf-8"))
    paths = (posixpath.join(posixpath.dirname(address), path) for path in NAMED.findall(source))
    named = {posixpath.normpath(path).replace("${game}", game) for path in paths for game in GAMES}
    return named & _sources().keys()


def files_for(pages: Iterable[str]) -> list[str]:
    found: set[str] = set()
    new = {address for page in pages for address in LINKED.findall(page)}
    while new:
        found |= new
        new = {named for address in new for named in _named_in(address)} - found
    return sorted(found)
