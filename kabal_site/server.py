"""Daphne, with our bounds, listening on a socket that is already bound."""

import asyncio
import contextlib
import gc
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # Installs Twisted's asyncio reactor, so it comes first.
from twisted.internet import defer, reactor
from twisted.logger import STDLibLogObserver, globalLogPublisher

from games.live.commit_queue import commit_queue
from games.live.consumer import TRANSPORT, Scope
from kabal_site.asgi import application
from kabal_site.handler import UNSENT
from kabal_site.protocols import BoundedFactory, BoundedRequest, BoundedSocket

# A larger message is refused unread, and one this large ends the connection.
LARGEST_MESSAGE_READ = 16 << 20
SECONDS_TO_FINISH, SECONDS_TO_CLOSE, SECONDS_TO_STOP = 1.5, 1, 4
# A move passes between threads a dozen times, and by default would wait 5 ms behind a page each time.
SWITCH_SECONDS = 0.0005


class KabalServer(Server):  # type: ignore[misc]
    def create_application(self, protocol: Any, scope: Scope) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope["extensions"] = {TRANSPORT: protocol}
        else:
            scope["extensions"] = {UNSENT: protocol.unsent}
        return super().create_application(protocol, scope)

    def kill_all_applications(self) -> Any:
        """Daphne calls this when it is told to stop, and waits for it."""
        watchdog = threading.Timer(SECONDS_TO_STOP, os._exit, [0])
        watchdog.daemon = True
        watchdog.start()
        return defer.Deferred.fromFuture(asyncio.ensure_future(self.wind_down()))

    async def wind_down(self) -> None:
        """Whatever is cut short has had no reply, so its client sends it again."""
        self.port.stopListening()

        def still_open(kind: type) -> list[Any]:
            found = self.connections.items()
            return [
                each for each, details in found if isinstance(each, kind) and "disconnected" not in details
            ]

        await within(SECONDS_TO_FINISH, lambda: not (still_open(BoundedRequest) or commit_queue.waiting))
        for protocol in still_open(BoundedSocket):
            protocol.go_away()
        await within(SECONDS_TO_CLOSE, lambda: not still_open(BoundedSocket))


async def within(seconds: float, is_done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + seconds
    while not is_done() and time.monotonic() < deadline:  # noqa: ASYNC110 (Daphne has no event for it)
        await asyncio.sleep(0.02)


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no ceiling, and refuses anything above one that it does not tell.
        for files in (most, 65_536, 24_576, 10_240):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
                return


def run(listener: socket.socket, when_ready: Callable[[], None]) -> None:
    def listen() -> None:
        # Daphne throws Twisted's log away.
        globalLogPublisher.addObserver(STDLibLogObserver("twisted"))  # type: ignore[arg-type]
        server.ws_factory.protocol = BoundedSocket
        server.port = reactor.adoptStreamPort(listener.fileno(), listener.family, BoundedFactory(server))
        server.port.socket.setblocking(False)
        listener.close()  # Twisted has its own copy, and a stop must close the only one.
        when_ready()
        gc.freeze()  # What has been imported stays, so no collection need go through it again.

    server = KabalServer(
        application,
        endpoints=["adopted"],
        ready_callable=listen,
        server_name="kabal",
        websocket_max_message_size=LARGEST_MESSAGE_READ,
        websocket_max_frame_size=LARGEST_MESSAGE_READ,
    )
    server.endpoints = []  # Daphne insists on one, but would report a taken port only in its log.
    allow_many_sockets()
    sys.setswitchinterval(SWITCH_SECONDS)
    server.run()
