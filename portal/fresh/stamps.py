"""Topics whose changes are written in the database, where no process can miss them."""

import secrets
from collections.abc import Collection

from django.db import connection, transaction

from games.live import topics as live_topics
from players.prepared import prepared
from portal.models import Stamp

# Something has changed that may show anywhere: a name, a ban, a strike, a merge or a deletion.
CORRECTIONS = "corrections"
# A game has begun or ended.
GAMES = "games"

Stamps = dict[str, int]


def writers_take_turns() -> bool:
    return connection.vendor == "sqlite"


def renew(*topics: str) -> None:
    """Call it in the transaction that makes the change, or after it."""

    def write() -> None:
        # Chance, and not a count, since a count that is rolled back or restored comes again.
        rows = [Stamp(topic, secrets.randbits(63)) for topic in sorted(set(topics))]
        Stamp.objects.bulk_create(
            rows, update_conflicts=True, update_fields=["value"], unique_fields=["topic"]
        )
        live_topics.announce(*topics)

    if writers_take_turns():
        write()
    else:
        # Where writers run side by side, they would queue for these few rows, and could deadlock on them.
        transaction.on_commit(write, robust=True)


_stored = prepared(lambda topics: Stamp.objects.filter(topic__in=topics).values_list("topic", "value"))


def read(topics: Collection[str]) -> Stamps:
    """Read these before what they stand for. A topic that has never changed has 0."""
    return dict.fromkeys(topics, 0) | dict(_stored(list(topics)))
