"""Guests who are put straight into the database, and their phones."""

import asyncio
import json
import random
import shutil
import sqlite3
import statistics
import time
from collections import Counter
from contextlib import closing

from benchmarks.visits.browser import Browser
from benchmarks.visits.servers import Server
from tests.support.site import database_with_deals

SEED_GUESTS = """
from django.conf import settings
from django.contrib import auth
from django.db import transaction
from players.sessions import SessionStore

with transaction.atomic():
    for number in range({count}):
        player, session = Player.objects.create_guest(f"Player {{number}}"), SessionStore()
        session[auth.SESSION_KEY] = player.id
        session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
        session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session.create()
        print(player.id, session.session_key)
"""
THINKING = 1, 3  # Seconds before each move.


class StockedServer(Server):
    """It has its dailies and spare deals, so its worker starts at rest."""

    def __init__(self):
        super().__init__()
        (self.folder / "data").mkdir(0o700)
        shutil.copy(database_with_deals(), self.folder / "data/kabal.sqlite3")


class Phone(Browser):
    """Its cache holds the site's files already."""

    def __init__(self, port, player_id, session, errors):
        super().__init__(port, session, errors)
        self.id = player_id

    def headers(self):
        return super().headers() | {"User-Agent": "Mozilla/5.0"}

    async def play(self, attempt_id, began, seconds):
        """Makes legal moves at random. Returns for each when it was due, and how long its reply then took."""
        due, delays = time.monotonic(), []
        socket = await self.socket(f"/ws/v1/attempts/{attempt_id}")
        attempt = json.loads(await socket.recv())
        while (due := max(due + random.uniform(*THINKING), time.monotonic())) < began + seconds:
            await asyncio.sleep(due - time.monotonic())
            move = random.choice(attempt["legal"] or ["undo"])
            await socket.send(json.dumps({"after": attempt["seq"], "moves": [move]}))
            attempt = await frame_with(socket, lambda frame: "reply_to" in frame)
            assert attempt["type"] == "attempt", attempt
            delays.append((due - began, time.monotonic() - due))
        return delays


def phones(server, count):
    """They share one count of refusals."""
    errors, lines = Counter(), server.python(SEED_GUESTS.format(count=count)).splitlines()
    return [Phone(server.port, *line.split(), errors) for line in lines]


def write(server, sql, rows):
    """For what no route does, or does too slowly to set a scene."""
    with closing(sqlite3.connect(server.folder / "data/kabal.sqlite3")) as database, database:
        database.executemany(sql, rows)


async def frame_with(socket, wanted):
    while not wanted(frame := json.loads(await socket.recv())):
        pass
    return frame


async def everyone(work):
    return await asyncio.gather(*work)


def spread(seconds):
    return f"median {statistics.median(seconds):.2f} s, the last {max(seconds):.2f} s"


def refusals(phone):
    """Those of the whole crowd since the last call."""
    counted = ", ".join(f"{count} × {status}" for status, count in phone.errors.items())
    phone.errors.clear()
    return f"Refusals: {counted or 'none'}."
