"""Reads a backup into the tables that it was taken from, and lets the migrations bring those up to date."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from tqdm import tqdm

from kabal_site import startup
from kabal_site.backup import BATCH, END, FORMAT, SESSION_COLUMNS, SESSIONS, BackupError, columns_of
from players.models import Player

Row = dict[str, Any]

# Format 1 did not name its migrations.
FORMAT_1_MIGRATIONS = [
    ("account", "0009_emailaddress_unique_primary_email"),
    ("admin", "0003_logentry_add_action_flag_choices"),
    ("auth", "0012_alter_user_first_name_max_length"),
    ("contenttypes", "0002_remove_content_type_name"),
    ("games", "0001_initial"),
    ("leaderboard", "0001_initial"),
    ("players", "0001_initial"),
    ("sessions", "0001_initial"),
]


class Backup:
    """A file, with the models as they were when it was written. Reading it needs no database."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._lines() as lines:
            header: Row = next(lines, {})
            version = header["kabal_backup"]
            if version > FORMAT:
                raise BackupError(
                    f"it has format {version}, and this Kabal reads up to {FORMAT}. Upgrade first"
                )
            named = header["migrations"] if version > 1 else FORMAT_1_MIGRATIONS
            self.migrations = [(app, name) for app, name in named]
            loader = MigrationLoader(None)
            if not all(migration in loader.graph.nodes for migration in self.migrations):
                raise BackupError("it is from a later version of Kabal. Upgrade first")
        models = loader.project_state(self.migrations).apps.get_models()
        self.models = {model._meta.label_lower: model for model in models}

    @contextmanager
    def _lines(self) -> Iterator[Iterator[Any]]:
        try:
            with gzip.open(self.path, "rt", encoding="ascii") as text:
                yield map(json.loads, text)
        except EOFError:
            raise BackupError("it is cut off before its end") from None
        except (gzip.BadGzipFile, zlib.error, ValueError, KeyError, TypeError, RecursionError):
            raise BackupError("it is damaged, or not a Kabal backup") from None

    def rows(self) -> Iterator[tuple[str, Row]]:
        """Each row with its table's name."""
        line = None
        table: dict[str, Any] = {}
        with self._lines() as lines:
            for line in islice(lines, 1, None):
                if isinstance(line, list):
                    yield table["table"], dict(zip(table["columns"], line, strict=True))
                elif (table := line) != END:
                    label = table["table"]
                    wanted = SESSION_COLUMNS if label == SESSIONS else columns_of(self.models[label])
                    if sorted(table["columns"]) != sorted(wanted):
                        raise BackupError(f"it is damaged: {label} has the wrong columns")
        if line != END:
            raise BackupError("it is cut off before its end")

    def batches(self) -> Iterator[tuple[str, list[Row]]]:
        for label, group in groupby(self.rows(), lambda pair: pair[0]):
            while rows := [row for _, row in islice(group, BATCH)]:
                yield label, rows


def restore(path: Path) -> int:
    """All of it or nothing. Returns the number of rows."""
    backup = Backup(path)
    with _progress("Checking", backup.rows()) as checked:
        count = sum(1 for _ in checked)  # The whole file, before the site is touched.
    try:
        # SQLite changes tables only with its checks off, and they cannot be turned off in a transaction.
        with startup.only_migrator(), connection.constraint_checks_disabled(), transaction.atomic():
            _require_no_players()
            _drop_tables()
            MigrationExecutor(connection).migrate(backup.migrations)
            sessions = _load(backup, count)
            _migrate_forward()
            for rows in sessions:
                Session.objects.bulk_create(_signed_anew(rows))
    except (IntegrityError, DataError, ValidationError, ValueError, TypeError, KeyError):
        raise BackupError("it is damaged: its rows do not fit together") from None
    return count


def _progress(step: str, rows: Iterable[Any] | None = None, total: int | None = None) -> "tqdm[Any]":
    """Only a terminal is shown it."""
    return tqdm(rows or (), step, total, unit=" rows", leave=False, disable=None)


def _require_no_players() -> None:
    table = Player._meta.db_table
    if table in connection.introspection.table_names():
        if connection.vendor == "postgresql":  # Or a guest who arrived just now would be dropped.
            with connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {table}")
        if Player.objects.exists():
            raise BackupError("this site already has players. Restore into an empty one")


def _drop_tables() -> None:
    """A site that has only been started has the latest tables, with deals and content types of its own."""
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if applied := [migration for migration in loader.applied_migrations if migration in loader.graph.nodes]:
        with connection.schema_editor() as editor:
            for model in loader.project_state(applied).apps.get_models():
                editor.delete_model(model)
        executor.recorder.flush()


def _load(backup: Backup, count: int) -> list[list[Row]]:
    """Returns the sessions, which only today's code can sign."""
    sessions = []
    with _progress("Restoring", total=count) as bar:
        for label, rows in backup.batches():
            if label == SESSIONS:
                sessions.append(rows)
            else:
                model = backup.models[label]
                model._base_manager.bulk_create(model(**row) for row in rows)
            bar.update(len(rows))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(backup.models.values())):
            cursor.execute(statement)
    connection.check_constraints()
    return sessions


def _migrate_forward() -> None:
    executor = MigrationExecutor(connection)
    for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", migration.app_label, migration.name, verbosity=0, skip_checks=True)
        connection.check_constraints()  # PostgreSQL alters no table that has checks pending.
    call_command("migrate", verbosity=0, skip_checks=True)  # Even with nothing to do, it adds permissions.


def _signed_anew(rows: list[Row]) -> Iterable[Session]:
    players = Player.objects.in_bulk([row["player_id"] for row in rows])
    for row in rows:
        data = {
            auth.SESSION_KEY: row["player_id"],
            auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            auth.HASH_SESSION_KEY: players[row["player_id"]].get_session_auth_hash(),
        }
        yield Session(row["key"], SessionStore().encode(data), row["expires_at"])
