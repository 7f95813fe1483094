"""Seeks are rows, so they outlast a server process and meet across two."""

from tests.games.contests.test_race_sockets import Workerless, told


def test_a_seek_survives_a_restart_and_meets_one_from_another_process(redis_server):
    with Workerless(REDIS_URL=redis_server.url) as first:
        early = first.guest()
        seek = early.post("/matches", game="yukon").json()
        first.stop()
        first.launch()
        with Workerless(**first.settings) as second:
            first.wait_until_ready()
            # Nobody has read the seek, which would have given it a stand-in by now.
            late = second.guest()
            match = late.post("/matches", game="yukon").json()
            assert (match["id"], match["opponent"]["name"]) == (seek["id"], early.name)
            with first.socket(f"/matches/{seek['id']}", **early.headers) as socket:
                assert socket.receive()["attempt"] == match["opponent"]["attempt"]
                late.play({"id": match["attempt"], "seq": 0}, "resign")
                told(socket, lambda frame: frame["opponent"]["progress"]["status"] == "lost")

            seek = early.post("/matches", game="spider").json()
            with first.socket(f"/matches/{seek['id']}", **early.headers) as socket:
                late.post("/matches", game="spider")
                assert told(socket, lambda frame: frame["attempt"])["opponent"]["name"] == late.name
