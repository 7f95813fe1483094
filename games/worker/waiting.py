import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import DatabaseError, connection

logger = logging.getLogger(__name__)

is_optional = ContextVar("is_optional", default=False)
# Set for good in the thread that commits moves, which goes ahead of other writers.
is_urgent = ContextVar("is_urgent", default=False)


@contextmanager
def if_possible_now() -> Iterator[None]:
    """For a write that a reader comes upon. A busy or read-only database leaves it for later."""
    token = is_optional.set(True)
    try:
        yield
    except DatabaseError as error:
        logger.warning("A write is left for later: %s", error)
    finally:
        is_optional.reset(token)


def nap(seconds: float) -> None:
    """Sleeps without holding one of the pool's few connections."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
    time.sleep(seconds)
