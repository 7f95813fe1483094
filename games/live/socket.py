"""What all sockets share: who is connecting, and a plain receive loop."""

import io
import json
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from games.live.threads import UNAVAILABLE
from players import identity
from players.models import Player
from players.problems import Problem

logger = logging.getLogger(__name__)

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def identify(request: HttpRequest) -> Player | None:
    """A cookie counts only from our own origin, since browsers send it to sockets from any page."""
    if player := identity.token_holder(request):
        return player
    if not identity.is_own_origin(request):
        return None
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    return identity.signed_in(request)


class Socket:
    """Unlike a Channels consumer, it has no channel of its own and no thread hop for each message.

    As it stands it refuses the handshake, which is right for an unknown address.
    """

    def __init__(self, send: Send) -> None:
        self.send = send

    @classmethod
    def as_asgi(cls) -> Any:
        async def application(scope: Scope, receive: Receive, send: Send) -> None:
            await cls(send).run(scope, receive)

        return application

    async def run(self, scope: Scope, receive: Receive) -> None:
        await receive()
        try:
            admitted = await self.admit(
                ASGIRequest(scope | {"method": "GET"}, io.BytesIO()), **scope["url_route"]["kwargs"]
            )
        except (Problem, DisallowedHost, *UNAVAILABLE):
            admitted = False
        if not admitted:
            await self.send({"type": "websocket.close"})
            return
        try:
            await self.send({"type": "websocket.accept"})
            await self.opened()
            while (message := await receive())["type"] == "websocket.receive":
                await self.received(message)
        finally:
            self.closed()

    async def send_text(self, text: str) -> None:
        await self.send({"type": "websocket.send", "text": text})

    async def admit(self, request: HttpRequest, **route: str) -> bool:
        return False

    async def opened(self) -> None:
        """Called after the handshake."""

    async def received(self, message: Message) -> None:
        """Most sockets only speak."""

    def closed(self) -> None:
        """Called once for each socket that was admitted."""
