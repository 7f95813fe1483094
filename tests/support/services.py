"""Real servers on free loopback ports, each with a folder of its own."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psycopg
import redis


class Missing(Exception):
    """A program that is not installed. The message says how to get it."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(condition, seconds=20, what=None):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain for {what or condition}."
        time.sleep(0.05)
    return value


def program(name, advice, *also_in):
    found = shutil.which(name, path=os.pathsep.join([*map(str, also_in), os.environ["PATH"]]))
    if found is None:
        raise Missing(f"{name} is not installed ({advice}).")
    return Path(found)


def chromium():
    """The headless shell starts a page in a fraction of the time, having no window to draw."""
    return shutil.which("chromium-headless-shell") or program(
        "chromium", "apt install chromium-headless-shell, or put a link called chromium on the PATH"
    )


class Service:
    stop_signal = signal.SIGTERM
    not_yet = (OSError,)

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="kabal-"))
        self.port = free_port()
        self.launch_options = {}

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def launch(self):
        with (self.folder / "output").open("a") as output:
            self.process = subprocess.Popen(
                [*map(str, self.command())],
                stdout=output,
                stderr=output,
                cwd=self.folder,
                # A test run in the background would pass on its deafness to Ctrl-C.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                **self.launch_options,
            )

    def wait_until_ready(self):
        def answers():
            assert self.process.poll() is None, self.output()
            try:
                return self.is_ready()
            except self.not_yet:
                return False

        until(answers, 120, type(self).__name__)

    def start(self):
        self.launch()
        self.wait_until_ready()

    def stop(self, with_signal=None):
        if hasattr(self, "process") and self.process.poll() is None:
            self.process.send_signal(with_signal or self.stop_signal)
            self.process.wait(30)

    def output(self):
        return (self.folder / "output").read_text()


class Redis(Service):
    not_yet = (redis.RedisError,)

    def __init__(self):
        self.program = program("redis-server", "apt install redis-server, or brew install redis")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self.program, "--port", self.port, "--bind", "127.0.0.1", "--save", ""]

    def is_ready(self):
        with redis.Redis.from_url(self.url, retry=None) as client:
            return client.ping()


class Postgres(Service):
    stop_signal = signal.SIGINT  # Its SIGTERM would wait for every client to leave.
    not_yet = (psycopg.OperationalError,)

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
        initdb = program("initdb", "apt install postgresql, or brew install postgresql", *debian).resolve()
        self.program = initdb.with_name("postgres")
        super().__init__()
        self.databases = 0
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.launch_options = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")
        command = [
            initdb,
            "-D",
            "data",
            "-U",
            "kabal",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self.launch_options)

    def command(self):
        return [self.program, "-D", "data", "-p", self.port, "-h", "127.0.0.1", "-k", ""]

    def url(self, database="postgres"):
        return f"postgres://kabal@127.0.0.1:{self.port}/{database}"

    def is_ready(self):
        with psycopg.connect(self.url()):
            return True

    def new_database(self):
        self.databases += 1
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE site{self.databases}")
        return self.url(f"site{self.databases}")


KABAL = [sys.executable, "-m", "kabal_site"]
