"""Daphne, listening on a socket that is already bound."""

import socket
from collections.abc import Callable

from daphne.server import Server  # Installs Twisted's asyncio reactor, so it comes first.
from twisted.internet import reactor

from kabal_site.asgi import application


def run(listener: socket.socket, when_ready: Callable[[], None]) -> None:
    def listen() -> None:
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        when_ready()

    server = Server(application, endpoints=["adopted"], ready_callable=listen, server_name="kabal")
    server.endpoints = []  # Daphne insists on one, but would report a taken port only in its log.
    listener.setblocking(False)
    server.run()
