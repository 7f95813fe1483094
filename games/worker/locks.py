"""Work that only one process of a site may do at a time. A process that dies lets go by itself."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.db import connection, transaction


@contextmanager
def try_lock(name: str) -> Iterator[bool]:
    """False if another process is at it."""
    if connection.vendor == "sqlite":
        with (settings.DATA_DIR / f"{name}.lock").open("ab") as file:
            yield locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
        return
    key = zlib.crc32(name.encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [key])
        [is_mine] = cursor.fetchone()
        try:
            yield is_mine
        finally:
            if is_mine:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])


@contextmanager
def in_turn(name: str) -> Iterator[None]:
    """A transaction that waits for any other of that name. SQLite's writers take turns as it is."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
        yield
