"""A page that stays fresh is made of named parts, each rendered once for each change and language.

The same rendering fills the page that is asked for by HTTP, and is pushed to the tabs that have it open.
To add a part, put an empty `<div data-part="NAME"></div>` in the page or in another part, and yield

    look.part("NAME", "some/template.html", lambda: {...its context...}, TOPIC)

from the page's `shared`, with the topic among its `topics`. Whoever changes it calls `stamps.renew(TOPIC)`.
A shared part is rendered without a request, so nothing of one viewer's can get into it.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import astuple
from datetime import datetime, timedelta
from functools import lru_cache
from hashlib import blake2b
from typing import Any, ClassVar, NamedTuple

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from games.deals import dailies
from games.live.consumer import encode
from portal.fresh import stamps
from portal.fresh.shelf import Value, shelf

# A net under the stamps, for what is changed behind the site's back.
MAX_AGE = timedelta(seconds=60)
# Moves renew no stamps. What shows them may be this old on a page that is being fetched.
MOVES_LAG = timedelta(seconds=2)
# How long a game that has gone idle may stay listed in an open tab.
IDLE_LAG = timedelta(seconds=20)

STRANGER = ""
SLOT = re.compile(r'( data-part="([\w-]+)")([^<>]*>)')
INDENT = re.compile(r"\s*\n\s*")
SALT = "page"


class Content(NamedTuple):
    html: str
    digest: str
    encoded: str  # As it stands in a frame.

    @classmethod
    def of(cls, value: object) -> "Content":
        """A string is HTML. Anything else is data for the page's own script."""
        text = encode(value)
        digest = blake2b(text.encode(), digest_size=6).hexdigest()
        return cls(value if isinstance(value, str) else "", digest, f'["{digest}",{text}]')

    @classmethod
    def rendered(cls, template: str, context: Mapping[str, Any]) -> "Content":
        return cls.of(INDENT.sub("\n", render_to_string(template, context)).strip())


NOTHING = Content.of("")
Parts = dict[str, Content]


@lru_cache(4096)
def _piece(language: str, template: str, **context: Hashable) -> Content:
    return Content.rendered(template, context)


def piece(template: str, **context: Hashable) -> Content:
    """Something small and personal. Its context must be plain values, as equal ones share a rendering."""
    return _piece(get_language(), template, **context)


class Look:
    """One reading of a page, for one request or for all of its open tabs."""

    def __init__(self, page: "Page", moved_at: datetime | None = None) -> None:
        self.page, self.now, self.today = page, timezone.now(), dailies.today()
        self.moved_at = max(moved_at or self.now - MOVES_LAG, self.now - IDLE_LAG)
        self.topics = [stamps.CORRECTIONS, *page.topics(self)]
        self.stamps = stamps.read({stamps.GAMES, *self.topics})
        self.moves: set[str] = set()  # The announcements that tell of the moves that the page shows.
        self.due = dailies.end_of(self.today)

    def read_also(self, topics: Collection[str]) -> None:
        """Stamps that only some viewers need. Open tabs do not follow them, so may be `MAX_AGE` behind."""
        if unread := set(topics) - self.stamps.keys():
            self.stamps |= stamps.read(unread)

    def version(self, topics: Iterable[str]) -> Hashable:
        return self.today, self.stamps[stamps.CORRECTIONS], *(self.stamps[topic] for topic in topics)

    def keep(
        self,
        name: Hashable,
        make: Callable[[], Value],
        *topics: str,
        moves: Collection[str] = (),
        of: Hashable = None,
    ) -> Value:
        """Makes the value anew only when a topic has changed, or one of `moves` has been announced.

        It is kept for this page and language, unless `of` names what else it belongs to.
        """
        self.moves.update(moves)
        since = self.moved_at if moves else self.now - MAX_AGE
        version = self.version([*topics, stamps.GAMES] if moves else topics)
        return shelf.get((of or (self.page, get_language()), name), make, version, since, self.now)

    def part(
        self,
        name: str,
        template: str,
        context: Callable[[], Mapping[str, Any]],
        *topics: str,
        moves: Collection[str] = (),
        variant: Hashable = None,
    ) -> tuple[str, Content]:
        """`variant` is whatever else decides how the part looks."""
        return name, self.keep(
            (name, variant), lambda: Content.rendered(template, context()), *topics, moves=moves
        )


class Page(ABC):
    """Subclasses are frozen dataclasses of plain values. Equal pages show the same."""

    kinds: ClassVar[dict[str, Callable[..., "Page"]]] = {}
    # Whether `personal` depends on moves, and not only on `topics`.
    is_personal_moving: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        Page.kinds[cls.__name__] = cls

    @abstractmethod
    def topics(self, look: Look) -> Iterable[str]:
        """The stamps that its parts depend on. They are read in one query, before anything else."""

    @abstractmethod
    def shared(self, look: Look) -> Iterable[tuple[str, Content]]:
        """The parts that are the same for everyone."""

    def personal(self, look: Look, player_ids: Collection[str]) -> dict[str, Parts]:
        """What each viewer gets besides or instead, in a few queries for all. `STRANGER` is among the ids."""
        return {}

    def shut_out(self, player_ids: Collection[str]) -> set[str]:
        """Those who may not see the page. It is asked of open tabs at each reading, and is never kept."""
        return set()

    def socket_address(self) -> str:
        """Signed, so that a socket can ask only for a page that a view has made."""
        described = [type(self).__name__, get_language(), *astuple(self)]  # type: ignore[call-overload]
        return f"/ws/page/{signing.Signer(salt=SALT).sign_object(described)}"

    @classmethod
    def at(cls, token: str) -> tuple["Page", str] | None:
        """The page and the language of a socket's address. None if another release or site made it."""
        try:
            kind, language, *fields = signing.Signer(salt=SALT).unsign_object(token)
            return cls.kinds[kind](*fields), language
        except (signing.BadSignature, KeyError, TypeError):
            return None


def fill(html: str, parts: Parts) -> str:
    def filled(slot: re.Match[str]) -> str:
        content = parts.get(slot[2], NOTHING)
        return f'{slot[1]} data-digest="{content.digest}"{slot[3]}{fill(content.html, parts)}'

    return SLOT.sub(filled, html)


def respond(request: HttpRequest, look: Look, template: str, context: Mapping[str, Any]) -> HttpResponse:
    page, viewer = look.page, request.user.pk or STRANGER
    parts = dict(page.shared(look)) | page.personal(look, [viewer]).get(viewer, {})
    html = render_to_string(template, {"socket_address": page.socket_address(), **context}, request)
    return HttpResponse(fill(html, parts))
