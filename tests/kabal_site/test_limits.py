import json
import logging
import socket
import ssl
import subprocess
from contextlib import suppress
from datetime import timedelta

import httpx
import psutil
import pytest
from websockets.sync.client import connect

from games.models import Attempt, Deal
from games.rules.registry import GAMES
from kabal_site.logs import Discreet
from players import rates
from players.models import Player
from portal import retention
from tests.conftest import unless_missing
from tests.support.client import account, guest, refusal
from tests.support.cluster import DEPLOY, Nginx
from tests.support.games import SEED, hinted_line
from tests.support.services import free_port
from tests.support.site import Site, kabal

MOVE = hinted_line()[0]


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 999999999999\r\n\r\n{",
        b"Transfer-Encoding: chunked\r\n\r\n" + b"1000\r\n%4096s\r\n" % b"" * 65,
    ],
    ids=["announced", "chunked"],
)
def test_a_large_body_is_refused_before_it_has_ended(site, rest):
    with socket.create_connection(("127.0.0.1", site.port), timeout=10) as connection:
        connection.sendall(b"POST /api/v1/players HTTP/1.1\r\nHost: localhost\r\n" + rest)
        head, body = connection.recv(9999).split(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 413")
    assert "256 KiB" in json.loads(body)["detail"]


def test_a_client_that_sends_it_all_still_hears_the_refusal(site):
    assert site.http.post("/api/v1/players", content=b" " * 20_000_000).json()["code"] == "too_large"
    assert site.http.post("/api/v1/players", content=b"{}".ljust(256 * 1024)).status_code == 201


def raw_socket(site, path):
    """A WebSocket whose owner reads only when told to."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", site.port))
    upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    key = "Sec-WebSocket-Key: a2FiYWxrYWJhbGthYmFsIQ==\r\n"
    connection.sendall(f"GET /ws/v1{path} HTTP/1.1\r\nHost: localhost\r\n{upgrade}{key}\r\n".encode())
    assert connection.recv(12) == b"HTTP/1.1 101"
    return connection


def test_a_watcher_who_does_not_read_is_skipped_and_then_gets_the_newest(site):
    player = site.guest()
    attempt = player.start(game="yukon", seed=SEED)
    with raw_socket(site, f"/attempts/{attempt['id']}") as slow, player.socket(attempt) as own:
        for seq in range(1500):
            own.ask({"after": seq, "moves": ["undo" if seq % 2 else MOVE]})
        slow.settimeout(10)
        received = b""
        while b'"seq":1500' not in received:
            received += slow.recv(1 << 16)
    assert received.count(b'"seq"') < 500


@pytest.mark.parametrize("path", ["/lobby", "/attempts/{id}"])
def test_a_flood_waits_at_its_sender_and_others_play_on(site, path):
    player, server = site.guest(), psutil.Process(site.process.pid)
    attempt, before, sent = player.start(game="yukon", seed=SEED), server.memory_info().rss, 0
    with raw_socket(site, path.format(**attempt)) as flooder:
        flooder.settimeout(1)
        with suppress(TimeoutError):
            while sent < 200_000_000:
                flooder.sendall((b"\x81\xe4\0\0\0\0" + b"x" * 100) * 1000)
                sent += 106_000
        assert player.play(attempt, MOVE)["seq"] == 1
        assert max(sent, server.memory_info().rss - before) < 30_000_000


def test_a_client_who_pings_and_never_reads_is_dropped(site):
    with raw_socket(site, "/lobby") as pinger, pytest.raises(ConnectionError):  # noqa: PT012
        for _ in range(300):
            pinger.sendall((b"\x89\xe4\0\0\0\0" + b"x" * 100) * 1000)


def test_rates_are_shared_by_processes_and_trust_only_a_configured_proxy(redis_server, tmp_path):
    shared = {"KABAL_DATA_DIR": tmp_path, "REDIS_URL": redis_server.url, "KABAL_RATE_LIMITS": "on"}
    with (
        Site(**shared) as direct,
        Site("--no-worker", KABAL_TRUSTED_PROXIES="127.0.0.0/8", **shared) as proxied,
    ):

        def sign_up(site, forwarded=""):
            return site.http.post("/api/v1/players", headers={"X-Forwarded-For": forwarded})

        allowed = 0
        while (refused := sign_up(direct, f"192.0.2.{allowed % 250}")).status_code == 201:
            allowed += 1
            assert allowed <= 2 * rates.GUESTS.most  # The count starts anew once at most.
        assert allowed >= rates.GUESTS.most
        assert refused.status_code == 429
        assert refused.json()["code"] == "rate_limited"
        assert sign_up(proxied).status_code == 429 or int(refused.headers["Retry-After"]) < 3
        assert sign_up(proxied, "127.0.0.1, 192.0.2.7").status_code == 201
        redis_server.stop()
        assert sign_up(direct).status_code == 201


def test_attempts_and_hints_have_rates_that_pass(db, clock):
    player = guest()
    attempts = [player.start(game="yukon", seed=SEED) for _ in range(rates.ATTEMPTS.most)]
    assert refusal(player.post("/attempts", game="yukon")) == (429, "rate_limited")
    hinted = [player.play(attempt, "hint") for attempt in attempts][-1]
    assert player.submit(hinted, "hint")["Retry-After"] == "60"
    clock.shift(timedelta(minutes=1))
    assert player.play(hinted, "hint")["seq"] == 2


def test_a_socket_that_moves_too_fast_is_told_to_wait():
    with Site(KABAL_RATE_LIMITS="on") as site:
        player = site.guest()
        with player.socket(player.start(game="yukon")) as own:
            codes = (own.ask({"after": 5, "moves": ["undo"] * 5000})["code"] for _ in range(100))
            assert next(codes) == "out_of_date"
            assert "rate_limited" in codes


def test_abandoned_games_and_idle_guests_are_cleared_but_no_result(daily, clock):
    _idle, quitter, finisher, owner, kept = guest(), guest(), guest(), guest(), account("Åse")
    quitter.start(game="yukon")
    owner.post("/leagues", name="Hytta")
    games = {
        finisher.finish_daily("resign")["id"],
        finisher.play(finisher.start(game="yukon"), "resign")["id"],
    }
    for days, attempts in ((29, 3), (2, 2)):
        clock.shift(timedelta(days=days))
        while retention.clear_some():
            pass
        assert Attempt.objects.count() == attempts
    assert set(Attempt.objects.values_list("id", flat=True)) == games
    assert set(Player.objects.values_list("id", flat=True)) == {
        each.id for each in (quitter, finisher, owner, kept)
    }
    assert Deal.objects.count() == len(GAMES) + 1


def test_metrics_need_their_token():
    with Site(KABAL_METRICS_TOKEN="hemmelig") as site:
        player = site.guest()
        player.play(player.start(game="yukon"), "resign")
        assert site.http.get("/metrics", headers=player.headers).status_code == 404
        text = site.http.get("/metrics", headers={"Authorization": "Bearer hemmelig"}).text
    assert {"kabal_entries_total 1.0", "kabal_database_up 1.0"} <= set(text.splitlines())


def test_a_log_line_loses_its_secrets():
    secrets = ["0123456789abcdef" * 2, "kabal_" + "x" * 43, "t1-t2 t3-f1", "abc-def"]
    message = "seed %s token %s\nDETAIL: Failing row contains %s\n/recover/%s"
    line = Discreet().format(logging.LogRecord("any", logging.ERROR, "", 0, message, tuple(secrets), None))
    assert [secret for secret in secrets if secret in line] == []


def test_the_deployment_check_is_clean_and_the_site_works_behind_the_tls_configuration(tmp_path):
    port = free_port()
    settings = {"KABAL_DATA_DIR": tmp_path, "KABAL_URL": f"https://localhost:{port}"}
    assert kabal("check", "--deploy", "--fail-level", "WARNING", **settings).returncode == 0
    certificate = [
        "-x509",
        "-nodes",
        "-subj",
        "/CN=localhost",
        "-keyout",
        "privkey.pem",
        "-out",
        "fullchain.pem",
    ]
    subprocess.run(["openssl", "req", *certificate], cwd=tmp_path, check=True, capture_output=True)

    def servers(nginx):
        text = (DEPLOY / "nginx.conf").read_text()
        for theirs, ours in {
            "/etc/letsencrypt/live/kabal.example.org": tmp_path,
            "/etc/nginx/kabal-proxy.conf": "proxy.conf",
            "listen 80;": f"listen 127.0.0.1:{nginx.port};",
            "listen 443": f"listen 127.0.0.1:{port}",
            ":8001 ": f":{site.port} ",
            ":8002 ": f":{site.port} ",
        }.items():
            text = text.replace(theirs, str(ours))
        nginx.is_ready = lambda: nginx.http.get("/").status_code == 301
        return text

    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    origin = settings["KABAL_URL"]
    with (
        unless_missing(),
        Site(**settings) as site,
        Nginx(servers),
        httpx.Client(base_url=origin, verify=trust, headers={"Origin": origin}, trust_env=False) as browser,
    ):
        assert site.http.get("/healthz", headers={"Host": "10.0.0.7:8000"}).status_code == 200
        signed_up = browser.post("/api/v1/players")
        assert "Secure" in signed_up.headers["Set-Cookie"]
        assert "Strict-Transport-Security" in signed_up.headers
        csrf = {"X-CSRFToken": browser.cookies["csrftoken"]}
        attempt = browser.post("/api/v1/attempts", json={"daily": "yukon"}, headers=csrf).json()
        assert browser.post("/api/v1/players", content=b" " * 300_000).json()["code"] == "too_large"
        cookie = {"Cookie": f"kabal_session={browser.cookies['kabal_session']}", "Origin": origin}
        address = f"wss://localhost:{port}/ws/v1/attempts/{attempt['id']}"
        with connect(address, ssl=trust, additional_headers=cookie, proxy=None) as connection:
            assert "piles" in json.loads(connection.recv())
