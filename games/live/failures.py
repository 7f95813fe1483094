"""Logging for code that handles positions."""

import logging
import traceback


def log_failure(logger: logging.Logger, what: str, error: BaseException) -> None:
    """Gives the kind of error and where it arose, but not its text, which may quote a hidden card."""
    where = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s\nTraceback (most recent call last):\n%s%s", what, where, type(error).__qualname__)
