"""A whole site as gzipped JSON Lines: a header, then each table's name and columns followed by its rows."""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from players.models import Player

FORMAT = 1
BATCH = 500
# Requests for hints and deals last a moment, and are left out.
TABLES = (
    *("players.player", "players.token", "account.emailaddress"),
    *("games.deal", "games.attempt", "games.entry", "games.analysis", "games.race", "games.seat"),
    *("leaderboard.result", "leaderboard.recount", "leaderboard.total", "leaderboard.rating"),
    *("leaderboard.rateddaily", "leaderboard.league", "leaderboard.membership", "leaderboard.weekwin"),
    *("contenttypes.contenttype", "admin.logentry"),
)
SESSIONS = "sessions"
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
    yield {"kabal_backup": FORMAT, "made_at": timezone.now()}
    for label in TABLES:
        model = apps.get_model(label)
        yield {"table": label, "columns": columns_of(model)}
        yield from model._base_manager.values_list(*columns_of(model)).iterator()
    yield {"table": SESSIONS, "columns": ["key", "player_id", "expires_at"]}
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


def read(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each row with its table's name."""
    line = None
    try:
        with gzip.open(path, "rt", encoding="ascii") as text:
            version = json.loads(text.readline(1000))["kabal_backup"]
            if version > FORMAT:
                raise BackupError(
                    f"it has format {version}, and this Kabal reads up to {FORMAT}. Upgrade first"
                )
            table: dict[str, Any] = {}
            for line in map(json.loads, text):
                if isinstance(line, list):
                    yield table["table"], dict(zip(table["columns"], line, strict=True))
                elif (table := line) != END and line["table"] not in (*TABLES, SESSIONS):
                    raise BackupError("it has a table that this Kabal does not know. Upgrade first")
    except EOFError:
        raise BackupError("it is cut off before its end") from None
    except (gzip.BadGzipFile, zlib.error, ValueError, KeyError, TypeError, RecursionError):
        raise BackupError("it is damaged, or not a Kabal backup") from None
    if line != END:
        raise BackupError("it is cut off before its end")


@transaction.atomic
def restore(path: Path) -> None:
    """A column that an older backup lacks gets its default."""
    if Player.objects.exists():
        raise BackupError("this site already has players. Restore into an empty one")
    models = [apps.get_model(label) for label in TABLES]
    for model in reversed(
        models
    ):  # A site that has only been started has deals and content types of its own.
        model._base_manager.all().delete()
    for label, group in groupby(read(path), lambda pair: pair[0]):
        while rows := [row for _, row in islice(group, BATCH)]:
            if label == SESSIONS:
                Session.objects.bulk_create(_sessions(rows))
            else:
                model = apps.get_model(label)
                if not rows[0].keys() <= set(columns_of(model)):
                    raise BackupError("it has a column that this Kabal does not know. Upgrade first")
                model._base_manager.bulk_create(model(**row) for row in rows)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _sessions(rows: list[dict[str, Any]]) -> Iterable[Session]:
    players = Player.objects.in_bulk([row["player_id"] for row in rows])
    for row in rows:
        data = {
            auth.SESSION_KEY: row["player_id"],
            auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            auth.HASH_SESSION_KEY: players[row["player_id"]].get_session_auth_hash(),
        }
        yield Session(row["key"], SessionStore().encode(data), row["expires_at"])
