"""Races and seeks are rows, so they outlast a server process and work across two."""

import signal
import time

import pytest

from tests.conftest import unless_missing
from tests.support.rooms import SPARES, Room, Workerless, names, rested, told
from tests.support.services import Redis


@pytest.fixture(scope="module")
def sites():
    with (
        unless_missing(),
        Redis() as redis,
        Workerless(REDIS_URL=redis.url) as first,
        Workerless(**first.settings) as second,
    ):
        first.python(SPARES)
        yield first, second


def test_a_race_is_told_of_what_other_processes_do(sites):
    first, second = sites
    room = Room(first)
    with second.socket(room.path) as socket:
        rested(socket)
        attempt, _ = room.start()
        assert told(socket, bool)["status"] == "running"
        time.sleep(0.5)
        room.host.play(attempt, "resign")
        assert "lost" in [row["status"] for row in told(socket, bool)["standings"]]
        # A command has no hub, like the worker.
        first.python(f"p = Player.objects.get(id={room.rival.id!r}); p.name = 'Omdøpt'; p.save()")
        assert "Omdøpt" in names(told(socket, bool, 2))


def test_a_seek_is_told_of_its_opponent_and_their_moves_in_another_process(sites):
    early, late = (site.guest() for site in sites)
    seek = early.post("/matches", game="spider").json()
    with early.site.socket(f"/matches/{seek['id']}", **early.headers) as socket:
        match = late.post("/matches", game="spider").json()
        assert told(socket, lambda frame: frame["attempt"])["opponent"]["name"] == late.name
        late.play({"id": match["attempt"], "seq": 0}, "resign")
        told(socket, lambda frame: frame["opponent"]["progress"]["status"] == "lost")


def test_a_race_and_a_seek_go_on_after_a_crash(sites):
    first, second = sites
    room, early, late = Room(first), first.guest(), second.guest()
    hosts, rivals = room.start()
    room.host.play(hosts, "resign")
    seek = early.post("/matches", game="yukon").json()
    first.stop(signal.SIGKILL)
    first.start()

    # Nobody has read the seek, which would have given it a stand-in by now.
    match = late.post("/matches", game="yukon").json()
    assert (match["id"], match["opponent"]["name"]) == (seek["id"], early.name)
    assert early.get(f"/matches/{seek['id']}").json()["attempt"] == match["opponent"]["attempt"]
    with first.socket(room.path) as socket:
        assert socket.receive()["status"] == "running"
        room.rival.play(rivals, "resign")
        assert socket.until(lambda frame: frame["status"] == "finished")["standings"][0]["rank"] == 1
