"""Background work. Every job is a query for what is left to do, so a killed one is simply found again."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NoReturn, TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.db.models import QuerySet
from django.utils.module_loading import autodiscover_modules

logger = logging.getLogger(__name__)

SECONDS_AFTER_FAILURE = 2

T = TypeVar("T")

# Does a bounded piece of work, and says whether there may be more at once.
Step = Callable[[], bool]

jobs: dict[Step, tuple[float, bool, QuerySet[Any] | None]] = {}


def job(*, every: float, yielding: bool = False, when: QuerySet[Any] | None = None) -> Callable[[Step], Step]:
    """Registers a function of an app's `jobs`, with its pause in seconds. A yielding one gets CPU last, so it
    must be one that writes little: whoever waits for its lock would wait for the CPU too.

    It runs only `when` that query has rows, which is far cheaper to ask than anything built anew by the ORM.
    """

    def register(step: Step) -> Step:
        jobs[step] = every, yielding, when
        return step

    return register


def for_each(rows: Iterable[T], step: Callable[[T], object]) -> bool:
    """True if a step said so. One that fails holds up no other, and is raised once they are done."""
    results, errors = [], []
    for row in rows:
        try:
            results.append(step(row))
        except (OperationalError, InterfaceError):
            raise
        except Exception as error:
            errors.append(error)
    if errors:
        raise errors[0]
    return any(results)


def start() -> None:
    """Each job gets a thread, so that a long one delays no other."""
    autodiscover_modules("jobs")
    # A search takes the interpreter's lock back after every layer, and would wait 5 ms each time.
    sys.setswitchinterval(0.0002)
    for step in jobs:
        threading.Thread(target=keep_running, args=[step], name=step.__name__, daemon=True).start()


def keep_running(step: Step) -> NoReturn:
    """Whatever a job raises, it is logged and the job goes on."""
    pause, yielding, when = jobs[step]
    if yielding and sys.platform == "linux":  # Elsewhere a priority belongs to the whole process.
        with suppress(OSError):
            os.nice(10)  # From wherever it was, since only root may raise a priority.
    while True:
        try:
            _repeat(step, pause, when)
        except (OperationalError, InterfaceError) as error:
            logger.warning("%s has to wait for the database: %s", step.__name__, error)
        except BaseException:
            logger.exception("%s failed, and starts again.", step.__name__)
        with suppress(Exception):
            connection.close()
        time.sleep(SECONDS_AFTER_FAILURE)


def _has_rows(sql: str, parameters: tuple[Any, ...]) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return bool(cursor.fetchall())


def _repeat(step: Step, pause: float, when: QuerySet[Any] | None) -> NoReturn:
    probe = None if when is None else when.values("pk")[:1].query.sql_with_params()
    while True:
        if (probe and not _has_rows(*probe)) or not step():
            time.sleep(pause)
