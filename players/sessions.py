from typing import Any

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    """A view may save it in its own transaction, and the middleware then only sets the cookie.

    The class's name is part of what sessions are signed with.
    """

    saved: tuple[str | None, dict[str, Any]] | None = None

    def save(self, must_create: bool = False) -> None:
        if must_create or self.saved != (self.session_key, dict(self.items())):
            super().save(must_create)
            self.saved = self.session_key, dict(self.items()) if not must_create else {}
