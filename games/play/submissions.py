"""What a player sends, and what comes of it."""

from collections.abc import Sized
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext
from pydantic import BaseModel, Field, StrictInt, field_validator

from games.access.visibility import shown_to_player
from games.play.snapshots import Snapshot
from games.rules.errors import Refusal, TooLarge, gettext_noop
from games.rules.game import Game
from games.rules.hints import POSITIONS_TO_TRY, way_forward
from games.rules.memory import Knowledge
from games.rules.notation import LOG_IS_FULL, MAX_ENTRIES
from games.rules.reasons import Reason, reason_for
from games.web.errors import as_problem
from players.problems import Problem, not_found, try_again


class Moves(BaseModel):
    after: StrictInt = Field(ge=0, description="The `seq` that you last saw.")
    moves: list[str] = Field(fail_fast=True, description="Log entries, such as `t3:4-t5` or `undo`.")

    @field_validator("moves", mode="before")
    @classmethod
    def refuse_by_length(cls, typed: object) -> object:
        if isinstance(typed, list) and len(typed) > MAX_ENTRIES + 1:
            raise TooLarge(LOG_IS_FULL)
        return typed

    def cost(self) -> int:
        return cost_of(self.moves)


def cost_of(log: Sized) -> int:
    """Against the player's rate: a long log is more work, also when it is only repeated."""
    return 1 + min(len(log), MAX_ENTRIES) // 50


class Hint(NamedTuple):
    """`move` is empty if nothing helps, and in every entry that is no hint."""

    move: str = ""
    winnable: bool | None = None
    reason: str = ""  # The code of a `Reason`.

    @classmethod
    def simple(cls, game: Game, positions: int = POSITIONS_TO_TRY) -> "Hint":
        return _simple_hint(Knowledge.of(game), positions)


@lru_cache(maxsize=512)  # One request may hold thousands of hints on the same few positions.
def _simple_hint(known: Knowledge, positions: int) -> Hint:
    line = way_forward(known, positions)
    return Hint(line[0], None, reason_for(known, line).code) if line else NO_HINT


NO_HINT = Hint()


class PreparedHint(NamedTuple):
    """A hint that was worked out ahead, for the position that the entry at `seq` meets."""

    seq: int
    hint: Hint


class Submission(NamedTuple):
    attempt_id: str
    player_id: str | None
    after: int
    entries: tuple[str, ...]
    prepared: PreparedHint | None = None


class OutOfDate(Refusal):
    code = "out_of_date"

    def __init__(self) -> None:
        super().__init__(gettext_noop("The game has moved on since you last saw it."))


class NotYours(Refusal):
    code = "forbidden"

    def __init__(self) -> None:
        super().__init__(gettext_noop("This is someone else's game."))


class Failed(Refusal):
    """The fault is ours, and the same entry would fail again."""

    code = "server_error"

    def __init__(self) -> None:
        super().__init__(gettext_noop("Something went wrong on our side. Your stored moves are safe."))


class NotStored(Refusal):
    """The database would not take it this time."""

    def __init__(self) -> None:
        super().__init__("try_again")


@dataclass(slots=True)
class Outcome:
    """`hint` is None unless the last entry asked for one."""

    snapshot: Snapshot | None
    refusal: Refusal | None = None
    hint: Hint | None = None

    def problem(self) -> Problem:
        """Why the submission was refused, in the active language."""
        if isinstance(self.refusal, NotStored):
            return try_again()
        if isinstance(self.refusal, NotYours):
            return as_problem(self.refusal, 403)
        if self.snapshot is None or self.refusal is None:
            return as_problem(self.refusal, 500) if self.refusal else not_found()
        problem = as_problem(self.refusal, {OutOfDate: 409, Failed: 500}.get(type(self.refusal), 422))
        problem.extra["attempt"] = shown_to_player(self.snapshot)
        return problem

    def hint_fields(self) -> dict[str, object]:
        """In the active language."""
        if self.hint is None:
            return {}
        move, winnable, code = self.hint
        reason = Reason.read(code).spoken(gettext) if move else None
        return {"hint": move or None, "winnable": winnable, "reason": reason}
