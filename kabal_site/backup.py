"""A whole site as gzipped JSON Lines: a header, then each table's name and columns followed by its rows.

The header names the latest migration of each app, which tells `kabal_site.restore` what the tables were.
"""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from players.models import Player

FORMAT = 2
BATCH = 500
# Requests for hints and deals, signs of presence and device codes last a moment, and are left out.
TABLES = (
    *("players.player", "players.token", "players.departure", "account.emailaddress"),
    *("games.deal", "games.attempt", "games.entry", "games.race", "games.seat"),
    *("games.match", "games.side", "games.matchrating"),
    *("games.tournament", "games.round", "games.entrant", "games.placing"),
    *("games.analysis", "games.review", "games.robotgame"),
    *("leaderboard.result", "leaderboard.recount", "leaderboard.total", "leaderboard.rating"),
    *("leaderboard.rateddaily", "leaderboard.league", "leaderboard.membership", "leaderboard.weekwin"),
    *("leaderboard.daypoints", "leaderboard.crownedweek", "portal.formerid"),
    *("leaderboard.season", "leaderboard.seasonplace"),
    *("contenttypes.contenttype", "admin.logentry"),
)
SESSIONS, SESSION_COLUMNS = "sessions", ["key", "player_id", "expires_at"]
END = {"end": True}


class BackupError(Exception):
    pass


def columns_of(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@contextmanager
def one_moment() -> Iterator[None]:
    """Reads as of one instant, and holds up no writer."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


def lines() -> Iterator[object]:
    migrations = MigrationLoader(None).graph.leaf_nodes()
    yield {"kabal_backup": FORMAT, "made_at": timezone.now(), "migrations": migrations}
    for label in TABLES:
        model = apps.get_model(label)
        yield {"table": label, "columns": columns_of(model)}
        yield from model._base_manager.values_list(*columns_of(model)).iterator()
    yield {"table": SESSIONS, "columns": SESSION_COLUMNS}
    yield from _signed_in()
    yield END


def _signed_in() -> Iterator[object]:
    """A guest is nothing but a session. Stored plainly, it can be signed anew with another site's key."""
    sessions = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    any_signed = any_found = False
    while batch := [(session, session.get_decoded()) for session in islice(sessions, BATCH)]:
        players = Player.objects.in_bulk([data.get(auth.SESSION_KEY, "") for _, data in batch])
        any_found, any_signed = True, any_signed or any(data for _, data in batch)
        for session, data in batch:
            player = players.get(data.get(auth.SESSION_KEY, ""))
            if player and data.get(auth.HASH_SESSION_KEY) == player.get_session_auth_hash():
                yield session.session_key, player.id, session.expire_date
    if any_found and not any_signed:
        raise BackupError("it would lose every guest, as no session matches this KABAL_SECRET_KEY")


def write(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and path.stat().st_size:
        try:
            with gzip.open(path) as earlier:
                is_backup = earlier.read(15) == b'{"kabal_backup"'
        except (gzip.BadGzipFile, EOFError, zlib.error):
            is_backup = False
        if not is_backup:
            raise BackupError("it exists and is not a backup, so it is left alone")
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            with gzip.open(file, "wt", compresslevel=3, encoding="ascii") as text, one_moment():
                for line in lines():
                    text.write(json.dumps(line, default=lambda value: value.isoformat()) + "\n")
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
