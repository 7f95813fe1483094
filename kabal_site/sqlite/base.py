"""SQLite lets its writers sleep and try again, in no order, so that one may wait for seconds while later ones
get through. Here the threads of a process queue up first, and only the first of them asks SQLite.
"""

from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from games.worker.waiting import is_optional, is_urgent
from kabal_site.sqlite.turns import Turns

WRITES = ("INSERT", "UPDATE", "DELETE")
SECONDS_FOR_OPTIONAL_WRITES = 0.1

turns = Turns()


class DatabaseWrapper(base.DatabaseWrapper):
    transaction_mode: str | None
    has_turn = False
    is_hurried = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self.write_in_turn)

    def take_turn(self) -> None:
        hurried = is_optional.get()
        seconds = SECONDS_FOR_OPTIONAL_WRITES if hurried else self.settings_dict["OPTIONS"]["timeout"]
        if hurried or self.is_hurried:
            self.connection.execute(f"PRAGMA busy_timeout = {1000 * seconds:.0f}")
            self.is_hurried = hurried
        if not turns.take(seconds, urgent=is_urgent.get()):
            raise OperationalError("database is locked")
        self.has_turn = True

    def end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            turns.hand_on()

    def write_in_turn(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        """For a statement that is a transaction by itself."""
        if self.has_turn or not sql.lstrip().startswith(WRITES):
            return execute(sql, *arguments)
        self.take_turn()
        try:
            return execute(sql, *arguments)
        finally:
            self.end_turn()

    def _start_transaction_under_autocommit(self) -> None:
        if self.transaction_mode == "IMMEDIATE":
            self.take_turn()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self.end_turn()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self.end_turn()  # A commit that fails is followed by a rollback.

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self.end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self.end_turn()
