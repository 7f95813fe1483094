import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.contests import heats
from games.contests.jobs import start_races
from games.contests.races import rooms, upkeep
from games.contests.races.feed import RaceFeed
from games.deals.kinds import Kind
from games.deals.spare_jobs import answer_deal_requests
from games.models import Deal, Race
from games.rules.registry import GAMES, rules_for
from tests.support.client import Visitor, guest, refusal
from tests.support.games import SEED, hinted_line


@pytest.fixture
def game():
    return "yukon"


@pytest.fixture
def room(db, clock, game):
    """A race's address, its host and one more player."""
    for _ in range(2):
        Deal.of(rules_for(game), SEED, Kind.SPARE).save()
    host, rival = guest(), guest()
    path = f"/races/{host.post('/races', game=game).json()['id']}"
    rival.post(f"{path}/join")
    return path, host, rival


def attempt_of(player, path):
    standings = player.get(path).json()["standings"]
    return player.get(
        f"/attempts/{next(row['attempt'] for row in standings if row['player']['id'] == player.id)}"
    ).json()


@pytest.mark.parametrize("game", GAMES)
def test_a_race_is_ranked_by_placed_hidden_and_time_and_closes_with_its_last_game(room, clock, game):
    line = (*hinted_line(game)[:-1], "resign")
    path, host, rival = room
    (third := guest()).post(f"{path}/join")
    assert host.post(f"{path}/start").json()["status"] == "running"
    host.play(attempt_of(host, path), line[0], "undo", *line)
    clock.shift(timedelta(seconds=5))
    rival.play(attempt_of(rival, path), *line)
    assert "seed" not in attempt_of(host, path)
    assert host.get(path).json()["status"] == "running"
    third.play(attempt_of(third, path), "resign")
    race = Visitor().get(path).json()
    assert [row["player"]["id"] for row in race["standings"]] == [host.id, rival.id, third.id]
    assert [row["rank"] for row in race["standings"]] == [1, 2, 3]
    assert race["status"] == "finished"
    assert attempt_of(host, path)["seed"] == SEED


@pytest.mark.parametrize("game", GAMES)
def test_outsiders_see_the_cards_and_a_rival_only_after_finishing(room):
    path, host, rival = room
    (third := guest()).post(f"{path}/join")
    host.post(f"{path}/start")
    game = f"/attempts/{attempt_of(host, path)['id']}"
    assert ["piles" in each.get(game).json() for each in (Visitor(), guest(), rival)] == [True, True, False]
    assert refusal(Visitor().get(f"{game}/steps")) == (403, "spoiler")
    rival.play(attempt_of(rival, path), "resign")
    assert ["piles" in each.get(game).json() for each in (rival, third)] == [True, False]


def test_thirty_minutes_end_a_race(room, clock):
    path, host, _ = room
    host.post(f"{path}/start")
    clock.shift(timedelta(minutes=30))
    race = host.get(path).json()
    assert race["status"] == "finished"
    assert [row["status"] for row in race["standings"]] == ["lost", "lost"]
    assert [row["rank"] for row in race["standings"]] == [1, 1]


def test_a_lone_host_a_full_room_a_second_start_and_a_late_joiner_are_told_why(room, monkeypatch):
    monkeypatch.setattr(rooms, "MOST", 3)
    path, host, rival = room
    rival.post(f"{path}/leave")
    assert refusal(host.post(f"{path}/start")) == (409, "too_few")
    for _ in range(rooms.MOST - 1):
        assert guest().post(f"{path}/join").status_code == 200
    assert refusal(rival.post(f"{path}/join")) == (409, "race_full")
    assert len(host.post(f"{path}/start").json()["standings"]) == 3
    assert refusal(host.post(f"{path}/start")) == refusal(rival.post(f"{path}/join")) == (409, "race_started")


def test_a_host_who_vanishes_is_replaced_and_a_countdown_needs_no_host(room, clock):
    path, host, rival = room
    clock.shift(timedelta(minutes=1))
    assert rival.get(path).json()["host"]["id"] == host.id
    clock.shift(timedelta(minutes=2))
    assert rival.get(path).json()["host"]["id"] == rival.id
    assert rival.post(f"{path}/start", countdown=True).json()["status"] == "waiting"
    clock.shift(heats.COUNTDOWN)
    start_races()
    assert Race.objects.get().status == "running"


def test_everyone_who_asks_for_a_rematch_gets_the_same_one(room):
    path, host, rival = room
    host.post(f"{path}/start")
    first, second = rival.post(f"{path}/rematch").json(), host.post(f"{path}/rematch").json()
    assert first["id"] == second["id"]
    assert second["host"]["id"] == rival.id
    assert len(second["standings"]) == 2


def read(*listeners):
    """What an open socket would be given, and whether that took the write lock."""
    race_id = Race.objects.get().id
    with CaptureQueriesContext(connection) as queries:
        reading = RaceFeed(race_id).read({player.id for player in listeners})
    return reading, any(not query["sql"].startswith("SELECT") for query in queries)


def test_an_open_room_is_written_to_only_at_each_heartbeat(room, clock):
    _, host, rival = room
    reading, wrote = read(host, rival)
    assert not wrote
    assert reading.due == timezone.now() + upkeep.HEARTBEAT
    clock.move_to(reading.due)
    assert [read(host, rival)[1] for _ in range(2)] == [True, False]


def test_a_room_that_only_an_onlooker_has_open_is_left_alone(room, clock):
    clock.shift(timedelta(hours=1))
    reading, wrote = read(guest())
    assert not wrote
    assert reading.due is None


def test_an_open_race_rests_until_it_closes(room, clock):
    path, host, rival = room
    host.post(f"{path}/start")
    closes_at = timezone.now() + heats.LENGTH
    clock.shift(timedelta(minutes=5))
    assert read(host, rival)[1]  # That they are there.
    reading, wrote = read(host, rival)
    assert not wrote
    assert reading.due == closes_at


@pytest.mark.parametrize("host_listens", [True, False])
def test_an_open_socket_keeps_a_host_and_takes_over_from_one_who_has_none(room, clock, host_listens):
    _, host, rival = room
    listeners, end = (host, rival) if host_listens else (rival,), timezone.now() + rooms.HOST_AWAY
    while (reading := read(*listeners)[0]).due <= end:
        clock.move_to(reading.due)
    assert json.loads(reading.frame)["host"]["id"] == (host if host_listens else rival).id


def test_other_options_wait_for_the_solver(db):
    host = guest()
    path = f"/races/{host.post('/races', game='orkenvandring', options={'aces': False}).json()['id']}"
    guest().post(f"{path}/join")
    assert refusal(host.post(f"{path}/start")) == (409, "deal_not_ready")
    while answer_deal_requests():
        pass
    assert host.post(f"{path}/start").json()["status"] == "running"
    assert host.play(attempt_of(host, path), *Race.objects.get().deal.line.split())["status"] == "won"


def test_a_race_closes_when_its_last_open_player_deletes_themselves(room):
    path, host, rival = room
    host.post(f"{path}/start")
    host.play(attempt_of(host, path), "resign")
    rival.post("/me/deletion")
    assert host.get(path).json()["status"] == "finished"
