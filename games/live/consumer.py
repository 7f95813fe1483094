"""What all sockets share: who is connecting, and a plain receive loop."""

import asyncio
import io
import json
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from games import metrics
from games.live.threads import UNAVAILABLE, readers
from players import identity, rates
from players.models import Player
from players.problems import Problem

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


TRANSPORT = "kabal.transport"
HANDSHAKE_BYTES = 512  # Still unsent when the first frame is due, and no sign of a slow reader.
PAUSE_AFTER_NOISE = 0.02


class Transport(Protocol):
    """What `kabal serve` offers beyond ASGI, which cannot tell that a client has stopped reading."""

    async def receive(self) -> Message: ...

    def put(self, text: str) -> None: ...

    def unsent(self) -> int: ...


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

    def __init__(self, send: Send, transport: Transport | None) -> None:
        self.send, self.transport = send, transport

    @classmethod
    def as_asgi(cls) -> Any:
        async def application(scope: Scope, receive: Receive, send: Send) -> None:
            transport = scope.get("extensions", {}).get(TRANSPORT)
            await cls(send, transport).run(scope, transport.receive if transport else receive)

        return application

    async def run(self, scope: Scope, receive: Receive) -> None:
        await receive()
        if not await self._may_enter(scope):
            await self.send({"type": "websocket.close"})
            return
        metrics.SOCKETS.inc()
        try:
            await self.send({"type": "websocket.accept"})
            await self.opened()
            while (message := await receive())["type"] == "websocket.receive":
                await self.received(message)
        finally:
            metrics.SOCKETS.dec()
            self.closed()

    async def _may_enter(self, scope: Scope) -> bool:
        request = ASGIRequest(scope | {"method": "GET"}, io.BytesIO())
        try:
            if settings.RATE_LIMITS:
                await readers.run(rates.SOCKETS.spend, rates.address_of(request))
            return await self.admit(request, **scope["url_route"]["kwargs"])
        except (Problem, DisallowedHost, *UNAVAILABLE):
            return False

    async def send_text(self, text: str) -> None:
        if self.transport:
            self.transport.put(text)
        else:
            await self.send({"type": "websocket.send", "text": text})

    @property
    def is_behind(self) -> bool:
        return self.transport is not None and self.transport.unsent() > HANDSHAKE_BYTES

    async def admit(self, request: HttpRequest, **route: str) -> bool:
        return False

    async def opened(self) -> None:
        """Called after the handshake."""

    async def received(self, message: Message) -> None:
        """Most sockets only speak. The pause leaves a flood waiting at its sender."""
        await asyncio.sleep(PAUSE_AFTER_NOISE)

    def closed(self) -> None:
        """Called once for each socket that was admitted."""
