"""What hosts meet: proxies, mail servers, Redis, PostgreSQL and the worker, each a little off."""

import base64
import logging
import os
import socketserver
import ssl
import subprocess
import sys
import threading
from contextlib import contextmanager

import psycopg
import pytest
import redis
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.utils.module_loading import autodiscover_modules

from games.live import threads
from games.worker import runner
from kabal_site import diagnoses, environment, lanes
from kabal_site.cache import ForgivingRedisCache
from kabal_site.logs import Unrepeated
from kabal_site.mail import EmailBackend
from tests.conftest import unless_missing
from tests.support import site as sites
from tests.support.client import Visitor, guest, refusal
from tests.support.games import SEED, hinted_line
from tests.support.services import Postgres
from tests.support.site import Site

A_JOB_THAT_DIES = """
import os, sys, threading, django
django.setup()
from games.worker import runner
runner.SECONDS_AFTER_FAILURE = 0
calls, done = [], threading.Event()

@runner.job(every=60, yielding=True)
def fragile():
    calls.append(1)
    if len(calls) == 1:
        sys.exit()
    done.set()

os.nice(19)
if os.geteuid() == 0:
    os.setuid(65534)
threading.Thread(target=runner.keep_running, args=[fragile], daemon=True).start()
sys.exit(not done.wait(60))
"""


@pytest.fixture
def advice(db, caplog):
    diagnoses.told.clear()
    return lambda: [record.message for record in caplog.records if record.name == diagnoses.__name__]


@pytest.mark.parametrize(
    ("origin", "cause"), [("https://testserver", "ends TLS"), ("http://kabal.example.org", "Host header")]
)
def test_a_proxy_that_hides_the_address_is_named_once_with_the_setting(advice, origin, cause):
    player = guest()
    player.client.handler.enforce_csrf_checks = True
    for _ in range(2):
        refused = player.client.post("/api/v1/attempts", {}, "application/json", headers={"Origin": origin})
        assert refusal(refused) == (403, "csrf")
    [line] = advice()
    assert cause in line
    assert "KABAL_URL" in line


def test_a_request_from_another_site_is_not_blamed_on_a_proxy(advice):
    stranger = Visitor(Origin="https://example.org", **{"Sec-Fetch-Site": "cross-site"})
    assert stranger.post("/attempts").status_code == 401
    assert advice() == []


def test_a_proxy_that_passes_no_websockets_is_named_once(advice):
    browser = Visitor(**{"Sec-WebSocket-Key": "a2V5"})
    assert [browser.page("/ws/v1/lobby").status_code for _ in range(2)] == [426, 426]
    [line] = advice()
    assert "Upgrade" in line


def test_a_comma_in_the_redis_password_is_part_of_it(redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        client.config_set("requirepass", "a,b;c")
    cache = ForgivingRedisCache(redis_server.url.replace("//", "//:a,b;c@"), {})
    assert cache.add("count", 1)
    assert cache.shared.incr("count") == 2


def test_each_redis_database_has_channels_of_its_own():
    prefix = environment.redis_prefix
    assert prefix("redis://host") == prefix("redis://host/0") == prefix("unix:///run/redis.sock")
    assert prefix("redis://host/1") == prefix("unix:///run/redis.sock?db=1") != prefix("redis://host/0")


def test_an_outage_is_logged_once_and_in_one_line():
    unrepeated, error = Unrepeated(), redis.ConnectionError("refused")
    fields = {"name": "channels_redis.pubsub", "msg": "Unexpected", "exc_info": (type(error), error, None)}
    records = [logging.makeLogRecord(fields) for _ in range(3)]
    assert sum(map(unrepeated.filter, records)) < 3
    assert logging.Formatter().format(records[0]) == "Redis does not answer: ConnectionError"
    assert unrepeated.filter(logging.makeLogRecord({"msg": "Something else."}))


def test_postgresql_serves_at_once_after_a_restart_and_bounds_a_wait_for_a_lock():
    with (
        unless_missing(),
        Postgres() as database,
        Site("--no-worker", DATABASE_URL=database.url(), KABAL_GAMES="klondike") as site,
    ):
        player, line = site.guest(), hinted_line()
        attempt = player.start(game="yukon", seed=SEED)
        with player.socket(attempt) as socket:
            assert socket.ask({"after": 0, "moves": line[:1]})["seq"] == 1
            database.stop()
            database.start()
            assert socket.ask({"after": 1, "moves": line[1:2]})["type"] == "attempt"
        assert [player.get("/me").status_code for _ in range(5)] == [200] * 5
        with psycopg.connect(database.url()) as other:
            other.execute("SELECT * FROM games_attempt FOR UPDATE")
            refused = player.post(f"/attempts/{attempt['id']}/moves", after=2, moves=line[2:3])
        assert refused.json()["code"] == "try_again"


def test_a_job_that_dies_is_logged_and_comes_back_also_under_nice(tmp_path):
    settings = sites.environment(DJANGO_SETTINGS_MODULE="kabal_site.settings", KABAL_DATA_DIR=tmp_path)
    done = subprocess.run(
        [sys.executable, "-c", A_JOB_THAT_DIES], env=settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "fragile failed" in done.stderr


@contextmanager
def mail_server(folder):
    """Offers STARTTLS, agrees to everything, and gives its port and what it heard."""
    key = ["-x509", "-nodes", "-newkey", "ed25519", "-subj", "/CN=relay", "-keyout", "key", "-out", "cert"]
    subprocess.run(["openssl", "req", *key], cwd=folder, check=True, capture_output=True)
    context, heard = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    context.load_cert_chain(folder / "cert", folder / "key")
    replies = {"EHLO": "250-relay\r\n250 STARTTLS", "STAR": "220 Go", "AUTH": "235 In", "DATA": "354 Go"}

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            connection = self.request
            connection.sendall(b"220 relay\r\n")
            while (said := connection.recv(65_536).decode()) and not said.upper().startswith("QUIT"):
                heard.append(said.strip())
                connection.sendall(f"{replies.get(said[:4].upper(), '250 Fine')}\r\n".encode())
                if said.startswith("STARTTLS"):
                    connection = context.wrap_socket(connection, server_side=True)

    with socketserver.TCPServer(("127.0.0.1", 0), Relay) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        yield server.server_address[1], heard


def test_a_relay_without_a_password_gets_the_mail_encrypted(tmp_path):
    with mail_server(tmp_path) as (port, heard):
        assert EmailBackend("127.0.0.1", port).send_messages([EmailMessage(to=["aase@example.org"])])
    assert heard[1] == "STARTTLS"


def test_a_mail_password_may_have_any_letter(tmp_path):
    with mail_server(tmp_path) as (port, heard):
        backend = EmailBackend("127.0.0.1", port, "kabal", "blåbær og fløte")
        assert backend.send_messages([EmailMessage(to=["aase@example.org"])])
    assert base64.b64decode(heard[1].removeprefix("AUTH PLAIN ")).decode() == "\0kabal\0blåbær og fløte"


@pytest.mark.parametrize("typed", ["Kabal, Bodø <kabal@example.org>", '"Kabal, Bodø" <kabal@example.org>'])
def test_a_sender_with_a_comma_is_one_sender(monkeypatch, tmp_path, typed):
    monkeypatch.setitem(os.environ, "KABAL_EMAIL_FROM", typed)
    message = EmailMessage(from_email=environment.sender(), to=["aase@example.org"])
    with mail_server(tmp_path) as (port, heard):
        assert EmailBackend("127.0.0.1", port).send_messages([message])
    assert any(
        line.startswith("mail from:") and "<kabal@example.org>" in line for line in map(str.lower, heard)
    )


def test_a_sender_that_is_no_address_stops_the_start(monkeypatch):
    monkeypatch.setitem(os.environ, "KABAL_EMAIL_FROM", "Kabal, Bodø")
    with pytest.raises(ImproperlyConfigured, match="KABAL_EMAIL_FROM"):
        environment.sender()


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_refused_backup_or_restore_leaves_no_data_folder(tmp_path, command):
    assert sites.kabal(command, tmp_path / "absent", KABAL_DATA_DIR=tmp_path / "data").returncode == 1
    assert list(tmp_path.iterdir()) == []


def test_the_pool_has_a_connection_for_every_thread(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://kabal@127.0.0.1/kabal")
    beside_the_main_thread = environment.database(tmp_path)["OPTIONS"]["pool"]["max_size"] - 1
    autodiscover_modules("jobs")
    assert len(runner.jobs) <= beside_the_main_thread
    pools = [each for each in (*vars(lanes).values(), *vars(threads).values()) if hasattr(each, "executor")]
    more_readers = 2  # PostgreSQL gets them.
    assert sum(each.executor._max_workers for each in pools) + more_readers <= beside_the_main_thread
