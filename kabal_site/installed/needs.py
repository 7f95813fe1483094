"""The files that a page can come to ask for, found by following its links and imports."""

import fnmatch
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders

LINKED = re.compile(r'(?:src|href)="(/(?:static|translations)/[^"#]+)')
# Types are imported in comments, and no browser fetches those.
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
NAMED = re.compile(r'(?:from |import |import\(|URL\(|url\()["`]([^"`\s]+?\.(?:js|css|svg|png))')
PLACEHOLDER = re.compile(r"\$\{[^}]*\}")


@cache
def _sources() -> dict[str, Path]:
    return {
        f"{settings.STATIC_URL}{Path(name).as_posix()}": Path(storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list([])
    }


def _named_in(address: str) -> set[str]:
    """An address that a script fills in stands for all the files that fit it."""
    if address not in _sources() or not address.endswith((".js", ".css")):
        return set()
    source = COMMENT.sub("", _sources()[address].read_text(encoding="utf-8"))
    paths = (posixpath.join(posixpath.dirname(address), path) for path in NAMED.findall(source))
    patterns = (PLACEHOLDER.sub("*", posixpath.normpath(path)) for path in paths)
    return {found for pattern in patterns for found in fnmatch.filter(_sources(), pattern)}


def files_for(pages: Iterable[str]) -> list[str]:
    found: set[str] = set()
    new = {address for page in pages for address in LINKED.findall(page)}
    while new:
        found |= new
        new = {named for address in new for named in _named_in(address)} - found
    return sorted(found)
