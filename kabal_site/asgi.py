"""The ASGI application: static files, pages and API, and sockets."""

import os
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kabal_site.settings")
pages = get_asgi_application()

# These import models, which needs the set-up above.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import path, re_path  # noqa: E402
from servestatic import ServeStaticASGI  # noqa: E402

from games.live.attempt_socket import AttemptSocket  # noqa: E402
from games.live.hub import hub  # noqa: E402
from games.live.socket import Receive, Scope, Send, Socket  # noqa: E402
from kabal_site import static_files  # noqa: E402
from leaderboard.lobby import LobbySocket  # noqa: E402

sockets: list[Any] = [
    re_path(r"^ws/v1/attempts/(?P<id>[0-9A-Za-z]+)$", AttemptSocket.as_asgi()),
    path("ws/v1/lobby", LobbySocket.as_asgi()),
    re_path("", Socket.as_asgi()),
]
router = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            pages, static_files.collected(), settings.STATIC_URL, immutable_file_test=lambda path, url: True
        ),
        "websocket": URLRouter(sockets),
    }
)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    hub.start()  # Daphne has no lifespan events, so the first connection does it.
    await router(scope, receive, send)  # type: ignore[arg-type]
