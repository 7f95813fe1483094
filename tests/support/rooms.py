"""Contests on a real site, whose sockets must be told of each change sooner than the sweep would."""

import time

from games.live.feed import SWEEP_SECONDS
from tests.support.site import Site

SPARES = """
from games.deals.kinds import Kind
from games.rules.registry import GAMES, rules_for
Deal.objects.bulk_create(Deal.of(rules_for(game), "spare", Kind.SPARE) for game in GAMES for _ in range(20))
"""


class Workerless(Site):
    """Without Redis too, so whatever another process does, nobody is told."""

    def __init__(self, **settings):
        super().__init__("--no-worker", **settings)

    def is_ready(self):
        return self.http.get("/rules/yukon").is_success


class Room:
    def __init__(self, site, game="yukon", **options):
        self.host, self.rival = site.guest(), site.guest()
        self.id = self.host.post("/races", game=game, options=options).json()["id"]
        self.path = f"/races/{self.id}"
        self.rival.post(f"{self.path}/join")

    def start(self):
        """The host's attempt and the rival's."""
        standings = self.host.post(f"{self.path}/start").json()["standings"]
        ids = {row["player"]["id"]: row["attempt"] for row in standings}
        return [player.get(f"/attempts/{ids[player.id]}").json() for player in (self.host, self.rival)]


def rested(socket):
    """Takes the first frame, and lets the readings that follow a newcomer pass."""
    frame = socket.receive()
    time.sleep(0.5)
    return frame


def told(socket, wanted, seconds=SWEEP_SECONDS / 2):
    while not wanted(frame := socket.receive(seconds)):
        pass
    return frame


def names(frame):
    return [row["player"]["name"] for row in frame["standings"]]
