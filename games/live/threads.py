"""Database work for sockets, on threads of our own with kept connections.

Channels would run it all on one shared thread, where one slow query stalls every socket. The work must be
safe to do twice.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, InterfaceError, OperationalError, connection

from games.worker.waiting import is_urgent

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

UNAVAILABLE = (OperationalError, InterfaceError)


class DatabaseThreads:
    def __init__(self, name: str, count: int, *, urgent: bool = False) -> None:
        self.executor = ThreadPoolExecutor(count, name, lambda: is_urgent.set(urgent))

    async def run(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        def guarded() -> Value:
            kept = connection.connection
            try:
                return work(*args, **kwargs)
            except Error:
                # A kept connection may have died long ago, with a database that is up again by now.
                was_dead = getattr(kept, "closed", False)
                connection.close()
                if not was_dead:
                    raise
            return guarded()

        return await asyncio.get_running_loop().run_in_executor(self.executor, guarded)


readers = DatabaseThreads("reader", 2)
hint_waiters = DatabaseThreads("hint-waiter", 4)
writer = DatabaseThreads("writer", 1, urgent=True)
slow_writers = DatabaseThreads("slow-writer", 2)
