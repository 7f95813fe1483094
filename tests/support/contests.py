"""Heats for the tests that use Django's test client."""

from games.deals.kinds import Kind
from games.models import Deal
from games.rules.registry import rules_for
from tests.support.client import guest
from tests.support.games import SEED, hinted_line


def stock(count, game="yukon", seed=SEED):
    Deal.objects.bulk_create(Deal.of(rules_for(game), seed, Kind.SPARE) for _ in range(count))


def game_of(player, attempt_id):
    return player.get(f"/attempts/{attempt_id}").json()


def play_part(player, attempt_id, moves, *, resign=True):
    """So many moves of the test seed's winning line, or with None the whole win."""
    attempt = game_of(player, attempt_id)
    ending = ["resign"] if resign and moves is not None else []
    return player.play(attempt, *hinted_line(attempt["game"])[attempt["seq"] : moves], *ending)


def race(*players, **choices):
    stock(1)
    path = f"/races/{players[0].post('/races', game='yukon', **choices).json()['id']}"
    for player in players:
        player.post(f"{path}/join")
    games = {
        row["player"]["id"]: row["attempt"] for row in players[0].post(f"{path}/start").json()["standings"]
    }
    return path, [games[player.id] for player in players]


def match(*players):
    stock(1)
    _, path = [f"/matches/{player.post('/matches', game='yukon').json()['id']}" for player in players]
    return path, [player.get(path).json()["attempt"] for player in players]


def round_(*players, **choices):
    stock(1)
    host, rounds = guest(), [{"game": "yukon", "minutes": 30}]
    path = f"/tournaments/{host.post('/tournaments', name='Lunch', rounds=rounds, **choices).json()['id']}"
    for player in players:
        player.post(f"{path}/join")
    host.post(f"{path}/rounds/1/start")
    return path, [player.get(path).json()["rounds"][0]["attempt"] for player in players]
