"""Whoever waits for a start is told of it on any page, and nobody else pays for that."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.contests.calls.cookie import WAITS
from games.contests.calls.feed import CallFeed
from tests.support.client import Visitor, guest
from tests.support.contests import match, play_part, race, round_, stock

pytestmark = pytest.mark.usefixtures("db", "clock")
NOTHING = {"type": "calls", "waits": [], "calls": []}


def browser():
    return Visitor(user_agent="Mozilla/5.0").sign_up()


def told(player):
    """By the socket, which must say what polling says."""
    frame = json.loads(CallFeed().read({player.id}).personal(player.id))
    assert player.page("/api/calls").json() == frame
    return frame


def cookie(player):
    return player.client.cookies[WAITS].value if WAITS in player.client.cookies else ""


@pytest.mark.parametrize(("heat", "kind"), [(race, "race"), (match, "match"), (round_, "tournament")])
def test_a_player_is_called_to_their_own_game_until_it_is_over(heat, kind):
    player, rival = browser(), browser()
    _, (game, _) = heat(player, rival)
    [call] = told(player)["calls"]
    assert call == {"kind": kind, "key": cookie(player), "started": True, "url": f"/games/{game}"}
    assert told(guest()) == Visitor().page("/api/calls").json() == NOTHING
    play_part(player, game, 1)
    assert told(player)["calls"] == []
    assert told(player)["waits"] == ([call["key"]] if kind == "tournament" else [])


def test_a_seat_is_a_wait_and_its_countdown_a_call():
    stock(1)
    host, rival = browser(), browser()
    race_id = host.post("/races", game="yukon").json()["id"]
    path = f"/races/{race_id}"
    rival.page(path)
    assert (cookie(host), cookie(rival)) == (race_id, "")
    rival.post(f"{path}/join")
    assert told(rival) == NOTHING | {"waits": [race_id]}
    rival.post(f"{path}/leave")
    assert (cookie(rival), told(rival)) == ("", NOTHING)
    rival.post(f"{path}/join")
    del rival.client.cookies[WAITS]  # As on another device.
    rival.page(path)
    assert cookie(rival) == race_id
    host.post(f"{path}/start", countdown=True)
    assert told(rival)["calls"] == [{"kind": "race", "key": race_id, "started": False, "url": path}]


def test_one_who_is_removed_from_a_tournament_waits_no_more():
    host, player = guest(), browser()
    made = host.post("/tournaments", name="Lunch", rounds=[{"game": "yukon", "minutes": 5}]).json()
    player.post(f"/tournaments/{made['id']}/join")
    assert told(player)["waits"] == [made["id"]]
    host.delete(f"/tournaments/{made['id']}/players/{player.id}")
    assert told(player) == NOTHING


def test_an_ordinary_page_asks_nothing_about_waits_and_a_crowd_is_read_at_once():
    players = [browser() for _ in range(4)]
    round_(*players)
    with CaptureQueriesContext(connection) as queries:
        players[0].page("/rules/yukon")
    assert not any("games_" in query["sql"] for query in queries)
    with CaptureQueriesContext(connection) as queries:
        CallFeed().read({player.id for player in players})
    assert len(queries) == 5
