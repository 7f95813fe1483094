from typing import Any

from django.urls import path, re_path

from games.live.attempt_socket import AttemptSocket
from games.live.socket import Socket
from games.races.socket import RaceSocket
from leaderboard.lobby import LobbySocket

routes: list[Any] = [
    re_path(r"^ws/v1/attempts/(?P<id>[0-9A-Za-z]+)$", AttemptSocket.as_asgi()),
    re_path(r"^ws/v1/races/(?P<id>[0-9A-Za-z]+)$", RaceSocket.as_asgi()),
    path("ws/v1/lobby", LobbySocket.as_asgi()),
    re_path("", Socket.as_asgi()),
]
