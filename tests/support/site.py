"""`kabal serve` as a real process, and players who reach it over real sockets."""

import getpass
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
import zlib
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import httpx
from django.core.files import locks
from websockets.sync.client import connect

from games.rules.registry import GAMES
from tests.support.services import KABAL, Service, until

ROOT = Path(__file__).parents[2]
FIND_DEALS = "from tests.support.deals import stock_a_new_site; stock_a_new_site()"


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return inherited | {name: str(value) for name, value in settings.items()}


def kabal(*arguments, stdin=None, **settings):
    command = [*KABAL, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(**settings), input=stdin, capture_output=True, text=True, timeout=180
    )


def in_seconds(seconds):
    """As SQLite keeps a time. Go back only as far as needed: the worker clears away what looks stale."""
    return f"{datetime.now(UTC) + timedelta(seconds=seconds):%F %T.%f}"


def database_with_deals():
    """A new site's, with its first deals found. That is slow, so it is done once a day."""
    migrations = b"".join(path.read_bytes() for path in sorted(ROOT.glob("*/migrations/*.py")))
    recipe = migrations + Path(__file__).with_name("deals.py").read_bytes()
    today = datetime.now(ZoneInfo("Europe/Oslo")).date()
    name = f"kabal-{getpass.getuser()}-{today}-{len(GAMES)}-{zlib.crc32(recipe):x}"
    kept = Path(tempfile.gettempdir()) / f"{name}.sqlite3"
    with kept.with_suffix(".lock").open("w") as lock, tempfile.TemporaryDirectory() as folder:
        locks.lock(lock, locks.LOCK_EX)
        if not kept.exists():
            for command in (["migrate"], ["shell", "--command", FIND_DEALS]):
                subprocess.run(
                    [*KABAL, *command], env=environment(KABAL_DATA_DIR=folder), cwd=ROOT, check=True
                )
            with closing(sqlite3.connect(Path(folder) / "kabal.sqlite3")) as database:
                database.execute("VACUUM INTO ?", [f"{folder}/whole"])
            Path(folder, "whole").replace(kept)
    return kept


class Site(Service):
    not_yet = (httpx.TransportError,)

    def __init__(self, *flags, program=KABAL, port=None, empty=False, **settings):
        super().__init__()
        self.port = port or self.port
        self.flags, self.program = flags, program
        self.settings = {"KABAL_DATA_DIR": self.folder / "data", "KABAL_RATE_LIMITS": "off"} | settings
        if not (empty or settings.keys() & {"KABAL_DATA_DIR", "DATABASE_URL", "KABAL_GAMES"}):
            (self.folder / "data").mkdir(0o700)
            shutil.copy(database_with_deals(), self.folder / "data/kabal.sqlite3")
        self.launch_options = {"env": environment(**self.settings)}
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=20)

    def __exit__(self, *_):
        self.http.close()
        super().__exit__()

    def command(self):
        return [*self.program, "serve", "--port", self.port, *self.flags]

    def is_ready(self):
        return self.http.get("/healthz").status_code == 200

    def wait_for_every_daily(self):
        """A site is up before its later games' dailies are."""
        until(lambda: len(self.http.get("/api/v1/dailies").json()["dailies"]) == len(GAMES), 180)

    def kabal(self, *arguments):
        return kabal(*arguments, **self.settings)

    def python(self, code):
        """Runs code against the site's database, with the models imported, and returns what it prints."""
        done = self.kabal("shell", "--verbosity", 0, "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def sql(self, statement, *values):
        """Against the site's SQLite file, which is far quicker than starting Python."""
        file = Path(self.settings["KABAL_DATA_DIR"], "kabal.sqlite3")
        with closing(sqlite3.connect(file, timeout=20)) as database, database:
            return database.execute(statement, values).fetchall()

    def guest(self, **body):
        return Guest(self, self.http.post("/api/v1/players", json=body).raise_for_status().json())

    @contextmanager
    def socket(self, path, prefix="/ws/v1", **headers):
        address = f"ws://127.0.0.1:{self.port}{prefix}{path}"
        with connect(address, additional_headers=headers, proxy=None, close_timeout=1) as connection:
            yield Socket(connection)


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def receive(self, seconds=10):
        return json.loads(self.connection.recv(seconds))

    def until(self, wanted):
        while not wanted(frame := self.receive()):
            pass
        return frame

    def ask(self, message):
        self.connection.send(json.dumps(message) if isinstance(message, dict) else message)
        return self.until(lambda frame: "reply_to" in frame)


class Guest:
    def __init__(self, site, player):
        self.site, self.player = site, player
        self.id, self.name = player["id"], player["name"]
        self.headers = {"Authorization": f"Bearer {player['token']}"}

    def at(self, site):
        return Guest(site, self.player)

    def get(self, path):
        return self.site.http.get(f"/api/v1{path}", headers=self.headers)

    def post(self, path, **body):
        return self.site.http.post(f"/api/v1{path}", json=body, headers=self.headers)

    def start(self, **body):
        return self.post("/attempts", **body).raise_for_status().json()

    def play(self, attempt, *moves):
        return (
            self.post(f"/attempts/{attempt['id']}/moves", after=attempt["seq"], moves=moves)
            .raise_for_status()
            .json()
        )

    def socket(self, attempt):
        return self.site.socket(f"/attempts/{attempt['id']}", **self.headers)
