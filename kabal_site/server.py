"""Daphne, with our bounds, listening on a socket that is already bound."""

import asyncio
import contextlib
import gc
import socket
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # Installs Twisted's asyncio reactor, so it comes first.
from twisted.internet import reactor

from games.live.consumer import TRANSPORT, Scope
from kabal_site.asgi import application
from kabal_site.protocols import BoundedFactory, BoundedSocket

# A larger message is refused unread, and one this large ends the connection.
LARGEST_MESSAGE_READ = 16 << 20


class KabalServer(Server):  # type: ignore[misc]
    def create_application(self, protocol: Any, scope: Scope) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope["extensions"] = {TRANSPORT: protocol}
        return super().create_application(protocol, scope)

    def kill_all_applications(self) -> Any:
        """Daphne expects an application on every connection, but an upload in progress has none."""
        for details in self.connections.values():
            if "application_instance" not in details:
                details["application_instance"] = asyncio.ensure_future(asyncio.sleep(0))
        return super().kill_all_applications()


def allow_many_sockets() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def run(listener: socket.socket, when_ready: Callable[[], None]) -> None:
    def listen() -> None:
        server.ws_factory.protocol = BoundedSocket
        reactor.adoptStreamPort(listener.fileno(), listener.family, BoundedFactory(server))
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
    listener.setblocking(False)
    server.run()
