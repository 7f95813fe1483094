"""The bounds that Daphne lacks: on a body, a frame, a client who floods, and one who never reads."""

import asyncio
import json
import socket
import struct
from functools import lru_cache
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.utils import translation
from twisted.web.http import HTTPChannel

from games.live.consumer import Message
from games.rules.documents import MAX_BYTES
from kabal_site import quick_files
from players import problems
from players.middleware import choose_language

SECONDS_TO_HEAR_A_REFUSAL = 5
MOST_WAITING_MESSAGES = 8
MOST_UNSENT_BYTES = 512 * 1024
KERNEL_SEND_BUFFER = 64 * 1024


def unsent_on(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def write_now(transport: Any, data: bytes) -> None:
    """Twisted would wait a turn of the loop to write, which costs more than the write."""
    written = 0 if unsent_on(transport) else transport.writeSomeData(data)
    if written != len(data):
        transport.write(data[written:] if isinstance(written, int) else data)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    received = 0
    refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)
        # A reply's head and body are written apart, and the body would wait 40 ms for an acknowledgement.
        self.channel.transport.setTcpNoDelay(True)
        if length and length > MAX_BYTES:
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        if self.received > MAX_BYTES and not self.refused:
            self.refuse()
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *line: bytes) -> None:  # noqa: N802
        if not self.refused:
            super().requestReceived(*line)

    def unsent(self) -> int | None:
        return None if self.channel is None else unsent_on(self.channel.transport)

    def refuse(self) -> None:
        """The rest is read and dropped for a moment: closing at once would lose the client our answer."""
        self.refused = True
        self.requestHeaders.removeHeader("Expect")
        accepted = (self.getHeader(b"Accept-Language") or b"").decode("latin-1")
        with translation.override(choose_language(accepted)):
            body = json.dumps(problems.too_large().document()).encode()
        head = (
            f"HTTP/1.1 413 Content Too Large\r\nContent-Type: {problems.MEDIA_TYPE}\r\nConnection: close\r\n"
        )
        transport = self.channel.transport
        transport.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        self.channel.dataReceived = lambda data: None
        asyncio.get_event_loop().call_later(SECONDS_TO_HEAR_A_REFUSAL, transport.abortConnection)


class BoundedChannel(HTTPChannel):
    _buffer: bytes

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        is_idle = not (self.requests or self._buffer or unsent_on(self.transport))
        if is_idle and (reply := quick_files.reply_to(data)):
            self.resetTimeout()  # type: ignore[no-untyped-call]
            write_now(self.transport, reply)
        else:
            super().dataReceived(data)  # type: ignore[no-untyped-call]


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = BoundedChannel

    def log(self, request: object) -> None:
        """Twisted would format a line for each request, which nothing reads."""

    def buildProtocol(self, address: object) -> Any:  # noqa: N802
        channel = super().buildProtocol(address)
        channel.requestFactory = BoundedRequest
        return channel


@lru_cache(maxsize=4)
def text_frame(text: str) -> bytes:
    """A server's frames are not masked, so one serves every watcher."""
    payload = text.encode()
    if len(payload) < 126:
        return struct.pack("!BB", 0x81, len(payload)) + payload
    if len(payload) < 1 << 16:
        return struct.pack("!BBH", 0x81, 126, len(payload)) + payload
    return struct.pack("!BBQ", 0x81, 127, len(payload)) + payload


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Also the `Transport` that it offers the application in its scope."""

    application_queue: asyncio.Queue[Message]
    message_data: list[bytes]
    is_paused = False

    def onOpen(self) -> None:  # noqa: N802
        # The HTTP channel that made the handshake would otherwise live on, and resume what we pause.
        self.transport.unregisterProducer()
        self.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_SEND_BUFFER)

    def onMessageFrameData(self, payload: bytes) -> None:  # noqa: N802
        if payload and self.message_data_total_length <= MAX_BYTES:
            super().onMessageFrameData(payload)

    def onPing(self, payload: bytes) -> None:  # noqa: N802
        if self.unsent() > MOST_UNSENT_BYTES:
            self.dropConnection(abort=True)
        else:
            super().onPing(payload)

    def onMessageEnd(self) -> None:  # noqa: N802
        if self.failedByMe:
            return
        message: Message = {"type": "websocket.too_large"}
        if self.message_data_total_length <= MAX_BYTES:
            payload = b"".join(self.message_data)
            message = {"type": "websocket.receive"} | (
                {"bytes": payload} if self.message_is_binary else {"text": payload.decode()}
            )
        self.message_data = []
        self.application_queue.put_nowait(message)
        if self.application_queue.qsize() > MOST_WAITING_MESSAGES and not self.is_paused:
            self.is_paused = True
            self.transport.pauseProducing()

    async def receive(self) -> Message:
        if self.is_paused and self.application_queue.empty():
            self.is_paused = False
            self.transport.resumeProducing()
        return await self.application_queue.get()

    def unsent(self) -> int:
        return unsent_on(self.transport)

    def go_away(self) -> None:
        """Autobahn's own `sendClose` is only for the codes of applications."""
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=self.CLOSE_STATUS_CODE_GOING_AWAY)

    def put(self, text: str) -> None:
        if self.state != self.STATE_OPEN or not self.transport.connected:
            return
        if self.unsent() > MOST_UNSENT_BYTES:
            self.dropConnection(abort=True)
        else:
            write_now(self.transport, text_frame(text))
