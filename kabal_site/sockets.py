from typing import Any

from django.urls import re_path

import portal.views  # noqa: F401  A socket may come before any page is asked for, and needs their kinds.
from games.contests.calls.feed import CallConsumer
from games.contests.matches.feed import MatchConsumer
from games.contests.races.feed import RaceConsumer
from games.contests.tournaments.feed import TournamentConsumer
from games.contests.tournaments.table_feeds import DealingConsumer, SeatConsumer
from games.live.attempt_consumer import AttemptConsumer
from games.live.consumer import Consumer
from portal.fresh.socket import PageConsumer
from portal.lobby import LobbyConsumer

consumers: dict[str, Any] = {
    r"^ws/v1/attempts/(?P<id>[0-9A-Za-z]+)$": AttemptConsumer,
    r"^ws/v1/races/(?P<id>[0-9A-Za-z]+)$": RaceConsumer,
    r"^ws/v1/matches/(?P<id>[0-9A-Za-z]+)$": MatchConsumer,
    r"^ws/v1/tournaments/(?P<id>[0-9A-Za-z]+)$": TournamentConsumer,
    r"^ws/v1/lobby$": LobbyConsumer,
    r"^ws/calls$": CallConsumer,
    r"^ws/page/(?P<token>[\w:-]+)$": PageConsumer,
    r"^ws/tournaments/(?P<id>[0-9A-Za-z]+)/rounds/(?P<number>[0-9]{1,2})$": DealingConsumer,
    r"^ws/tournaments/(?P<id>[0-9A-Za-z]+)/seat$": SeatConsumer,
    "": Consumer,
}
routes: list[Any] = [re_path(address, consumer.as_asgi()) for address, consumer in consumers.items()]
