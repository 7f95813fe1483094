import logging
import re

# A seed, a row that PostgreSQL quotes in an error, a token, and the keys in emailed links and invites.
SECRETS = re.compile(
    r"\b[0-9a-f]{32}\b|(?<=DETAIL:).*|\bkabal_[\w-]{43}|(?:(?<=/recover/)|(?<=/confirm-email/)|(?<=/invite/))\S+"
)


class Discreet(logging.Formatter):
    """Our own messages hold no secret, but a library's error or a request's address may."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub("[secret]", super().format(record))
