"""Long work in short transactions, so that no move waits long for the database."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

ROWS = 300
LONGEST_REST = 0.02


@contextmanager
def one_slice() -> Iterator[None]:
    """SQLite's writers in other processes poll for its lock, so it is left free as long as it was held."""
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - began, LONGEST_REST))


def delete_some(rows: QuerySet[Any], most: int = ROWS) -> bool:
    """True if there were any."""
    if ids := list(rows.values_list("pk", flat=True)[:most]):
        rows.filter(pk__in=ids).delete()
    return bool(ids)


def delete_all(rows: QuerySet[Any]) -> None:
    while rows.exists():
        with one_slice():
            delete_some(rows)
