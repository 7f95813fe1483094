"""A topic names something that can change. Whoever changes it announces it, and its followers read it anew.

An announcement holds only names, so no card or seed passes through Redis. It can be lost, and without Redis
it never leaves its process, so a follower also reads now and then unasked.
"""

import threading
from collections.abc import Callable, Iterable

from django.db import transaction

from games.live import notifications
from games.play.snapshots import Snapshot

# Any game has begun, moved or ended, or has gained or lost a watcher.
PLAY = "play"
PLAYER = "player:"


def deal(deal_id: int) -> str:
    """A ranked attempt at it has changed, or it has closed early."""
    return f"deal:{deal_id}"


def contest(contest_id: str) -> str:
    """Who is in a race, match or tournament, its start or its end. Its games are the deal's."""
    return f"contest:{contest_id}"


def player(player_id: str) -> str:
    """The account has been changed, merged or deleted, or one of its sessions or tokens has ended."""
    return PLAYER + player_id


def play_of(player_id: str) -> str:
    """One of this player's games has begun, moved or ended."""
    return f"play:{player_id}"


def touched_by(snapshot: Snapshot) -> tuple[str, ...]:
    row = snapshot.row
    return (PLAY, play_of(row.player_id), *([deal(row.deal_id)] if row.ranked else []))


class Unsent(threading.local):
    def __init__(self) -> None:
        self.topics: set[str] = set()

    def send(self) -> None:
        topics, self.topics = self.topics, set()
        notifications.publish([], topics)


unsent = Unsent()


def announce(*topics: str) -> None:
    """Tells every process, once the transaction has committed. It may be called from any thread.

    A transaction's topics go in one message, as each costs the worker a connection to Redis.
    Those of one that was rolled back go with the thread's next, and cause a needless reading at worst.
    """
    unsent.topics.update(topics)
    transaction.on_commit(unsent.send, robust=True)


class Subscriptions:
    """Who follows what in this process. It belongs to the event loop."""

    def __init__(self) -> None:
        self.followers: dict[str, set[Callable[[], None]]] = {}
        self.followed: dict[Callable[[], None], frozenset[str]] = {}
        # For one who cannot follow a player before having read who it is, and so may miss a change.
        self.changes_to_players = 0

    def follow(self, follower: Callable[[], None], topics: Iterable[str]) -> bool:
        """Has `follower` called at changes to these topics and no others. Says whether any is new to it."""
        before, now = self.followed.pop(follower, frozenset()), frozenset(topics)
        for topic in before - now:
            self.followers[topic].remove(follower)
            if not self.followers[topic]:
                del self.followers[topic]
        for topic in now - before:
            self.followers.setdefault(topic, set()).add(follower)
        if now:
            self.followed[follower] = now
        return not now <= before

    def changed(self, topics: Iterable[str]) -> None:
        for topic in topics:
            self.changes_to_players += topic.startswith(PLAYER)
            for follower in tuple(self.followers.get(topic, ())):
                follower()


subscriptions = Subscriptions()
