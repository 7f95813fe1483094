"""A tournament of Yukon, for the tests that use Django's test client."""

from tests.support.client import Visitor, guest
from tests.support.contests import play_part, stock


class Evening:
    def __init__(self, rounds, *players):
        stock(rounds)
        self.host = guest()
        made = self.host.post(
            "/tournaments", name="Lunch", rounds=[{"game": "yukon", "minutes": 10}] * rounds
        )
        self.path, self.number = f"/tournaments/{made.json()['id']}", 0
        for player in players:
            self.join(player)

    def join(self, player):
        return player.post(f"{self.path}/join")

    def start(self):
        self.number += 1
        assert self.host.post(f"{self.path}/rounds/{self.number}/start").status_code == 200

    def shown(self, viewer=None, **query):
        return (viewer or Visitor()).get(self.path, **query).json()

    def attempt(self, player):
        return self.shown(player)["rounds"][self.number - 1]["attempt"]

    def play(self, player, moves):
        return play_part(player, self.attempt(player), moves)

    def table(self, *fields):
        return [(row["player"]["name"], *map(row.get, fields)) for row in self.shown()["standings"]]
