"""An open race is told of each change. Every wait is shorter than the sweep, which would hide a fault."""

import time

import pytest

from tests.support.rooms import SPARES, Room, Workerless, names, rested, told
from tests.support.site import in_seconds

SWEEP_WHEN_TWO_ARE_SEEN = """
from games.contests.heats import close_deserted
from tests.support.services import until
until(Presence.objects.filter(attempt__in={ids}[:2])[1:].exists)
close_deserted()
"""


@pytest.fixture(scope="module")
def site():
    with Workerless() as running:
        running.python(SPARES)
        yield running
        assert "Traceback" not in running.output(), running.output()


def test_a_room_is_told_who_comes_is_renamed_and_goes(site):
    room, third = Room(site), site.guest()
    with site.socket(room.path) as socket:
        rested(socket)
        third.post(f"{room.path}/join")
        assert told(socket, bool) == {"type": "race"} | third.get(room.path).json()
        time.sleep(0.5)
        site.http.patch("/api/v1/me", json={"name": "Omdøpt"}, headers=third.headers).raise_for_status()
        assert names(told(socket, bool))[-1] == "Omdøpt"
        third.post(f"{room.path}/leave")
        assert names(told(socket, bool)) == [room.host.name, room.rival.name]
        room.host.post("/me/deletion").raise_for_status()
        assert told(socket, bool)["host"]["id"] == room.rival.id


def test_a_race_is_told_of_its_start_moves_end_and_rematch(site):
    room = Room(site)
    with site.socket(room.path) as socket:
        rested(socket)
        first, second = room.start()
        assert told(socket, bool)["status"] == "running"
        time.sleep(0.5)
        first = room.host.play(first, first["legal"][0])
        assert sorted(row["seq"] for row in told(socket, bool)["standings"]) == [0, 1]
        room.host.play(first, "resign")
        room.rival.play(second, "resign")
        told(socket, lambda frame: frame["status"] == "finished")
        time.sleep(0.5)
        rematch = room.rival.post(f"{room.path}/rematch").json()
        assert told(socket, bool)["rematch"] == rematch["id"]


def test_a_countdown_ends_without_a_word_from_the_worker(site):
    room = Room(site)
    room.host.post(f"{room.path}/start", countdown=True)
    site.sql("UPDATE games_race SET starts_at = ? WHERE id = ?", in_seconds(1), room.id)
    with site.socket(room.path) as socket:
        told(socket, lambda frame: frame["status"] == "running")


def test_a_deal_that_another_process_finds_is_shown(site):
    room = Room(site, "orkenvandring", aces=False)
    with site.socket(room.path) as socket:
        assert not rested(socket)["deal_ready"]
        site.sql(
            "UPDATE games_deal SET options = (SELECT options FROM games_race WHERE id = ?)"
            " WHERE kind = 'spare' AND game = 'orkenvandring'",
            room.id,
        )
        assert told(socket, bool, 3)["deal_ready"]


def test_a_race_that_closes_by_the_clock_is_told_with_its_games_ended(site):
    room = Room(site)
    room.start()
    site.sql(
        "UPDATE games_deal SET closes_at = ? WHERE id = (SELECT deal_id FROM games_race WHERE id = ?)",
        *(in_seconds(1), room.id),
    )
    with site.socket(room.path) as socket:
        finished = told(socket, lambda frame: frame["status"] == "finished")
    assert [row["status"] for row in finished["standings"]] == ["lost", "lost"]


def test_an_open_socket_keeps_a_silent_racer_in_but_being_called_does_not(site):
    at_table, in_room, elsewhere = rooms = [Room(site) for _ in range(3)]
    games = [room.start() for room in rooms]
    for room, (first, _) in zip(rooms, games, strict=True):
        room.host.play(first, "resign")
    silent = [second["id"] for _, second in games]
    with (
        at_table.rival.socket(games[0][1]),
        site.socket(in_room.path, **in_room.rival.headers) as room_socket,
        site.socket("/calls", prefix="/ws", **elsewhere.rival.headers) as calls,
    ):
        assert [call["url"] for call in calls.receive()["calls"]] == [f"/games/{silent[2]}"]
        room_socket.receive()
        site.sql("UPDATE games_attempt SET changed_at = ? WHERE id IN (?, ?, ?)", in_seconds(-180), *silent)
        site.sql("DELETE FROM games_presence")
        # A change makes the room read at once, and not at its sweep.
        in_room.host.post(f"{in_room.path}/rematch")
        site.python(SWEEP_WHEN_TWO_ARE_SEEN.format(ids=silent))
    statuses = [room.host.get(room.path).json()["status"] for room in rooms]
    assert statuses == ["running", "running", "finished"]
