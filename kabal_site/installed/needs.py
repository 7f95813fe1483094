"""The files that a page can come to ask for, found by following its links and imports."""

import re
from collections.abc import Iterable

from django.conf import settings

from games.rules.registry import GAMES
from kabal_site.packs import named_from, reached, served_scripts, sources

LINKED = re.compile(r'(?:src|href)="(/(?:static|translations)/[^"#]+)')
NAMED = re.compile(r'(?:from |import\(|URL\(|url\()["`]([^"`\s]+?\.(?:js|css|svg|png))')


def _named_in(address: str) -> set[str]:
    """A name with `${game}` in it stands for that file of every game."""
    name, scripts = address.removeprefix(settings.STATIC_URL), served_scripts()
    text = sources()[name].read_text(encoding="utf-8") if name.endswith(".css") else scripts.get(name, "")
    named = {
        named_from(name, path).replace("${game}", game) for path in NAMED.findall(text) for game in GAMES
    }
    return {settings.STATIC_URL + each for each in named if each in scripts or each in sources()}


def files_for(pages: Iterable[str]) -> list[str]:
    return sorted(reached((address for page in pages for address in LINKED.findall(page)), _named_in))
