"""A site under more than it can take: games go on, the rest hear so at once, and it still stops."""

import asyncio
import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from kabal_site.lanes import Busy, Lane, lane_for, playing, reading, starting, writing
from kabal_site.sqlite.turns import Turns
from tests.support.games import SEED, hinted_line
from tests.support.services import until

FORGET_VISITS = """
from players.sessions import SessionStore
for key in Session.objects.values_list("session_key", flat=True):
    session = SessionStore(key)
    session["visited"] = "long ago"
    session.save()
"""


@contextmanager
def locked(site):
    with closing(sqlite3.connect(site.folder / "data/kabal.sqlite3", timeout=20)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def hammering(site, clients, method="GET", path="/"):
    """Gives the replies so far."""
    stop, replies = threading.Event(), []

    def hammer():
        with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client:
            while not stop.is_set():
                with suppress(httpx.TransportError):
                    replies.append(client.request(method, path))

    with ThreadPoolExecutor(clients) as pool:
        for _ in range(clients):
            pool.submit(hammer)
        try:
            yield replies
        finally:
            stop.set()


def test_turns_are_taken_in_the_order_in_which_they_were_asked_for_with_moves_first():
    turns, order = Turns(), []

    def write(number):
        assert turns.take(20, urgent=number in (3, 5))
        order.append(number)
        turns.hand_on()

    assert turns.take(0)
    with ThreadPoolExecutor(8) as pool:
        for number in range(8):
            pool.submit(write, number)
            until(lambda number=number: len(turns.queue) == number + 2)
        assert not turns.take(0)
        turns.hand_on()
    assert order == [3, 5, 0, 1, 2, 4, 6, 7]
    assert turns.take(0)


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("POST", "/api/v1/attempts/abc/moves", playing),
        ("GET", "/games/abc", playing),
        ("GET", "/healthz", playing),
        ("GET", "/api/v1/attempts/abc/steps", reading),
        ("GET", "/", reading),
        ("POST", "/api/v1/attempts", starting),
        ("POST", "/api/v1/leagues", writing),
    ],
)
def test_games_in_progress_have_a_lane_of_their_own(method, path, lane):
    assert lane_for(method, path) is lane


def test_a_full_lane_refuses_without_doing_the_work_and_then_recovers():
    async def crowd():
        lane, gate, done = Lane("test", 1, patience=0.05), threading.Event(), []
        first = asyncio.create_task(lane.admit(gate.wait))
        await asyncio.sleep(0)
        with pytest.raises(Busy):
            await lane.admit(lambda: done.append("refused"))
        gate.set()
        await first
        await lane.admit(lambda: done.append("served"))
        return done

    with ThreadPoolExecutor(1) as pool:  # A browser test may have left an event loop in this thread.
        assert pool.submit(asyncio.run, crowd()).result() == ["served"]


def test_a_page_that_only_reads_is_served_while_the_database_is_locked(quiet_site):
    browser = quiet_site.http
    me = browser.post("/api/v1/players", json={}, headers={"Origin": quiet_site.url}).json()
    player = quiet_site.guest()
    attempt, race = player.start(daily="yukon"), player.post("/races", game="yukon").json()
    quiet_site.python(FORGET_VISITS)
    paths = ["/", "/live", "/practice", f"/players/{me['id']}", f"/games/{attempt['id']}", "/friends"]
    with locked(quiet_site):
        for path in [*paths, f"/leaderboard/yukon/{attempt['date']}", f"/api/v1/races/{race['id']}"]:
            assert browser.get(path, timeout=10).status_code == 200, path
        assert me["name"] in browser.get("/").text
    assert "Max-Age" in "".join(browser.get("/").headers.get_list("Set-Cookie")).split("session")[1]


def test_writers_that_wait_are_refused_in_bounded_threads_while_pages_go_on(quiet_site):
    server = psutil.Process(quiet_site.process.pid)
    with hammering(quiet_site, 40, "POST", "/api/v1/players") as replies, locked(quiet_site):
        refused = until(lambda: next((each for each in replies if each.status_code == 503), None))
        assert quiet_site.http.get("/").status_code == 200
        assert server.num_threads() < 30
    assert refused.json()["code"] == "busy"
    assert int(refused.headers["Retry-After"]) > 0
    assert "Traceback" not in quiet_site.output()


@pytest.mark.parametrize("told_by", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl-C"])
def test_it_stops_under_load_and_closes_its_sockets(quiet_site, told_by):
    player = quiet_site.guest()
    attempt = player.start(game="yukon", seed=SEED)
    with (
        player.socket(attempt) as socket,
        hammering(quiet_site, 5) as pages,
        hammering(quiet_site, 3, "POST", "/api/v1/players"),
    ):
        assert socket.ask({"after": 0, "moves": hinted_line()[:1]})["seq"] == 1
        with locked(quiet_site):  # So that threads are stuck in the database too.
            until(lambda: len(pages) > 20)
            quiet_site.process.send_signal(told_by)
            assert quiet_site.process.wait(15) == 0
            with pytest.raises(ConnectionClosed) as closed:
                socket.until(lambda frame: False)
    assert closed.value.rcvd.code == 1001
    assert "Traceback" not in quiet_site.output()


def test_a_file_is_the_same_by_the_short_way_as_by_the_long(quiet_site):
    page = quiet_site.http.get("/").text
    path = next(part for part in page.split('"') if part.endswith("site/site.js"))
    for encoding in ("gzip, br", "identity"):
        short, long = (
            quiet_site.http.get(path + query, headers={"Accept-Encoding": encoding}) for query in ("", "?1")
        )
        assert short.content == long.content
        assert dict(short.headers) | {"server": ""} == dict(long.headers) | {"server": ""}


def test_the_scripts_texts_and_the_manifest_are_the_same_by_the_short_way(quiet_site):
    page = quiet_site.http.get("/", headers={"Accept-Language": "nb"}).text
    for path in (part for part in page.split('"') if part.startswith(("/translations/", "/manifest"))):
        short, long = (quiet_site.http.get(path + query) for query in ("", "?1"))
        assert short.content == long.content
        assert short.headers["Content-Type"] == long.headers["Content-Type"]
        assert "Content-Language" not in short.headers
