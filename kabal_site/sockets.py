from typing import Any

from django.urls import path, re_path

from games.contests.consumers import RaceConsumer
from games.live.attempt_consumer import AttemptConsumer
from games.live.consumer import Socket
from portal.lobby import LobbyConsumer

routes: list[Any] = [
    re_path(r"^ws/v1/attempts/(?P<id>[0-9A-Za-z]+)$", AttemptConsumer.as_asgi()),
    re_path(r"^ws/v1/races/(?P<id>[0-9A-Za-z]+)$", RaceConsumer.as_asgi()),
    path("ws/v1/lobby", LobbyConsumer.as_asgi()),
    re_path("", Socket.as_asgi()),
]
