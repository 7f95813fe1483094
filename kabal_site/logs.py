import logging
import re
import time
import traceback
from typing import Any

# A seed, a row that PostgreSQL quotes in an error, a token, and the keys in emailed links and invites.
SECRETS = re.compile(
    r"\b[0-9a-f]{32}\b|(?<=DETAIL:).*|\bkabal_[\w-]{43}|(?:(?<=/recover/)|(?<=/confirm-email/)|(?<=/invite/))\S+"
)

KNOW_HIDDEN_CARDS = ("games.rules", "games.solver")


class Discreet(logging.Formatter):
    """Our own messages hold no secret, but a library's error or a request's address may."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub("[secret]", super().format(record))

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """The text of an error from the rules or the solver may quote a card, so it is left out."""
        error: BaseException | None = ei[1]
        while error:
            frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
            if any(frame.f_globals.get("__name__", "").startswith(KNOW_HIDDEN_CARDS) for frame in frames):
                where = "".join(traceback.format_tb(error.__traceback__))
                return f"Traceback (most recent call last):\n{where}{type(error).__qualname__}"
            error = error.__context__
        return super().formatException(ei)


class Unrepeated(logging.Filter):
    """An outage is told once a minute, and a lost connection in one line."""

    def __init__(self) -> None:
        super().__init__()
        self.minute, self.told = 0, set[tuple[str, str]]()

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info and record.exc_info[1]
        if error and record.name.startswith("channels_redis"):
            record.msg, record.args, record.exc_info = (
                "Redis does not answer: %s",
                (type(error).__name__,),
                None,
            )
        if (minute := int(time.monotonic() // 60)) != self.minute:
            self.minute, self.told = minute, set()
        said = record.getMessage(), repr(error)
        is_new = said not in self.told
        self.told.add(said)
        return is_new
