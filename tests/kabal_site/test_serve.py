import re
import socket
import subprocess
import sys
import sysconfig
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.core.management import call_command

from games.rules.registry import GAMES
from tests.support.services import free_port, until
from tests.support.site import Site, kabal

ROOT = Path(__file__).parents[2]


def only_line(done):
    assert done.returncode == 1
    assert done.stdout == ""
    [line] = done.stderr.splitlines()
    return line


def test_a_taken_port_stops_the_start_with_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: Address already in use" in only_line(
            kabal("serve", "--port", port, KABAL_DATA_DIR=tmp_path)
        )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KABAL_TIME_ZONE", "Mars/Olympus"),
        ("KABAL_GAMES", "yukon,chess"),
        ("KABAL_URL", "kabal.example.org"),
        ("KABAL_URL", "https://example.org/kabal"),
        ("KABAL_DATA_DIR", __file__),
        ("DATABASE_URL", "mysql://user:hemmelig@127.0.0.1/kabal"),
        ("DATABASE_URL", "postgres://user:hemmelig@127.0.0.1:{closed}/kabal"),
        ("REDIS_URL", "redis://:hemmelig@127.0.0.1:{closed}"),
    ],
)
def test_a_bad_setting_stops_the_start_with_its_name(tmp_path, name, value):
    settings = {"KABAL_DATA_DIR": tmp_path, name: value.format(closed=free_port())}
    line = only_line(kabal("serve", "--port", free_port(), **settings))
    assert name in line
    assert "hemmelig" not in line


@pytest.mark.long
def test_servers_that_start_together_agree_on_the_dailies(tmp_path):
    sites = [Site(KABAL_DATA_DIR=tmp_path) for _ in range(3)]
    with ExitStack() as stack:
        for site in sites:
            stack.push(site).launch()
        for site in sites:
            site.wait_until_ready()
        sites[0].wait_for_every_daily()
        assert len({site.http.get("/api/v1/dailies").text for site in sites}) == 1
        assert not any("Traceback" in site.output() for site in sites)
    assert [(tmp_path / name).stat().st_mode & 0o077 for name in ("secret-key", "kabal.sqlite3")] == [0, 0]


@pytest.mark.long
def test_a_site_offers_the_games_that_it_is_given():
    game = list(GAMES)[-1]
    with Site(KABAL_GAMES=f" {game.upper()}, ") as site:
        found = until(lambda: site.http.get("/api/v1/dailies").json()["dailies"], 180)
        assert [daily["game"] for daily in found] == [game]
        assert site.guest().post("/leagues", name="Hytta").json()["games"] == [game]
        assert "ERROR" not in site.output(), site.output()


def test_demo_bots_play_and_are_marked():
    with Site("--demo") as site, site.socket("/lobby") as lobby:
        games = lobby.until(lambda frame: any(game["moves"] for game in frame.get("games", ())))["games"]
        assert all(game["player"]["bot"] for game in games)
        assert '<span class="badge">bot</span>' in site.http.get("/").text


def test_a_bot_plays_whole_games_through_the_api(site, tmp_path):
    done = kabal(
        "bot", site.url, "--games", 2, "--pace", 0, "--name", "Robo", KABAL_DATA_DIR=tmp_path / "unused"
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("placed in") == 2, done.stderr
    day = site.http.get("/api/v1/dailies").json()["dailies"][0]["date"]
    until(lambda: "Robo" in site.http.get(f"/api/v1/leaderboards/yukon/{day}?bots=true").text)
    assert not (tmp_path / "unused").exists()


def test_a_bot_says_when_there_is_no_site():
    assert "cannot reach" in only_line(kabal("bot", f"http://127.0.0.1:{free_port()}"))


def test_the_wheel_serves_the_site_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "zipfile", "-e", wheel, tmp_path / "installed"], check=True)
    # -S leaves out the link to the checkout, and PYTHONPATH brings back the dependencies.
    paths = f"{tmp_path / 'installed'}:{sysconfig.get_path('purelib')}"
    with Site("--no-worker", program=[sys.executable, "-S", "-m", "kabal_site"], PYTHONPATH=paths) as site:
        page = site.http.get("/").raise_for_status().text
        static = page.split('href="')[1].removesuffix("site/icon.svg").split("site/")[0]
        assert site.http.get(f"{static}games/game-page.js").status_code == 200
        assert "Dagens kabal" in site.http.get("/", headers={"Accept-Language": "nb"}).text
        assert "knekt" in site.http.get("/translations/any/nb.js").text
        kept = re.search(r'/kept/[^"]+', site.http.get("/service-worker.nb.js").text)[0]
        assert f"{static}games/spider/dealing.js" in site.http.get(kept).json()["files"]


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True)
