from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from players.prepared import prepared

FORMER_COOKIE = "sessionid"


def key_of(request: HttpRequest) -> str | None:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME) or request.COOKIES.get(FORMER_COOKIE)


@prepared
def _stored(key: str) -> QuerySet[Session, tuple[str, datetime]]:
    return Session.objects.filter(session_key=key).values_list("session_data", "expire_date")


class SessionStore(db.SessionStore):
    """A view may save it in its own transaction, and the middleware then only sets the cookie.

    The class's name is part of what sessions are signed with.
    """

    saved: tuple[str | None, dict[str, Any]] | None = None

    def load(self) -> dict[str, Any]:
        for data, expires_at in _stored(self.session_key or ""):
            if expires_at > timezone.now():
                return self.decode(data)
        return super().load()  # Which forgets the key.

    def save(self, must_create: bool = False) -> None:
        if must_create or self.saved != (self.session_key, dict(self.items())):
            try:
                super().save(must_create)
            except UpdateError as error:
                # Django takes any failure for a session that was deleted meanwhile, and answers 400.
                if isinstance(error.__context__, OperationalError):
                    raise error.__context__ from None
                raise
            self.saved = self.session_key, dict(self.items()) if not must_create else {}
