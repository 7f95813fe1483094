"""The Channels consumer that every socket builds on."""

import asyncio
import io
import json
import logging
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from channels.consumer import get_handler_name
from channels.exceptions import DenyConnection, StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpRequest

from games import metrics
from games.live.failures import log_failure
from games.live.guard import guard
from games.live.threads import UNAVAILABLE, readers
from games.live.topics import subscriptions
from players import credentials, rates
from players.models import Player
from players.problems import Problem

logger = logging.getLogger(__name__)

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

TRANSPORT = "kabal.transport"
HANDSHAKE_BYTES = 512  # Still unsent when the first frame is due, and no sign of a slow reader.
PAUSE_AFTER_NOISE = 0.02
ABNORMAL_CLOSURE = 1006
SIGNED_OUT = 4401
SERVER_ERROR = 4500  # Daphne lets an application close only with 1000, or from 3000 up.


class Transport(Protocol):
    """What `kabal serve` offers beyond ASGI, which cannot tell that a client has stopped reading."""

    async def receive(self) -> Message: ...

    def put(self, text: str) -> None: ...

    def unsent(self) -> int: ...


class Consumer(AsyncWebsocketConsumer):
    """Write `connect`, `receive` and `disconnect` as usual, and reach the database through `threads`.

    A message costs no channel, no task and no thread hop. `connect` refuses by raising `DenyConnection`,
    `Http404` or a `Problem`. `disconnect` runs once however the socket ends, also after a refusal.
    As it stands it refuses everyone, which is right for an unknown address.
    """

    channel_layer_alias = None  # type: ignore[assignment]
    transport: Transport | None
    close_code = ABNORMAL_CLOSURE
    credential: credentials.Credential | None = None
    is_signed_out = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels would make a task for each message, in order to wait for a channel as well."""
        self.scope, self.base_send = scope, send
        self.transport = scope.get("extensions", {}).get(TRANSPORT)
        if self.transport:
            receive = self.transport.receive
        metrics.SOCKETS.inc()
        try:
            while True:
                await self.dispatch(await receive())
        except StopConsumer:
            pass
        except Exception as error:
            log_failure(logger, f"{type(self).__name__} failed.", error)
            await self.close(SERVER_ERROR)
        finally:
            metrics.SOCKETS.dec()
            guard.forget(self)
            await self.disconnect(self.close_code)

    async def dispatch(self, message: Any) -> None:
        """Channels would first visit its one database thread, to close connections that we never open."""
        await getattr(self, get_handler_name(message))(message)

    async def websocket_connect(self, message: Any) -> None:
        changes_before = subscriptions.changes_to_players
        try:
            if settings.RATE_LIMITS:
                await readers.run(rates.SOCKETS.spend, rates.address_of(self.handshake()))
            await self.connect()
        except (DenyConnection, Http404, Problem, DisallowedHost, *UNAVAILABLE):
            await self.close()
            raise StopConsumer from None
        if self.credential:
            guard.admit(self, self.credential)
            if subscriptions.changes_to_players != changes_before:
                guard.doubt(self)

    def identify(self, request: HttpRequest) -> Player | None:
        """For `connect`, on a database thread. The socket is closed when the session or the token ends."""
        player, self.credential = credentials.of_handshake(request)
        return player

    async def sign_out(self) -> None:
        """A client that comes back is whoever its cookie or token then says."""
        self.is_signed_out = True
        await self.close(SIGNED_OUT)

    async def websocket_too_large(self, message: Message) -> None:
        """`kabal serve` sends this in place of a message that it would not keep in memory."""
        await asyncio.sleep(PAUSE_AFTER_NOISE)

    async def websocket_disconnect(self, message: Any) -> None:
        self.close_code = message["code"]
        raise StopConsumer

    async def connect(self) -> None:
        raise DenyConnection

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Most sockets only speak. The pause leaves a flood waiting at its sender."""
        await asyncio.sleep(PAUSE_AFTER_NOISE)

    async def send(  # type: ignore[override]
        self, text_data: str | None = None, bytes_data: bytes | None = None, close: bool = False
    ) -> None:
        if self.is_signed_out:
            return
        if self.transport and text_data is not None and not close:
            self.transport.put(text_data)
        else:
            await super().send(text_data, bytes_data, close)

    def handshake(self) -> HttpRequest:
        """The request that opened the socket. It is made anew, since an idle socket should hold little."""
        return ASGIRequest({**self.scope, "method": "GET"}, io.BytesIO())

    def url_argument(self, name: str) -> str:
        return str(self.scope["url_route"]["kwargs"][name])

    @property
    def is_behind(self) -> bool:
        return self.transport is not None and self.transport.unsent() > HANDSHAKE_BYTES
