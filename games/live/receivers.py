"""Announces the changes that other code makes without knowing who is listening."""

from games.live import topics
from games.models import Attempt
from players.models import Player


def attempt_saved(instance: Attempt, **_signal: object) -> None:
    """This is how games begin. Moves are written in plain SQL, and announced by `submit`."""
    topics.announce(topics.PLAY, *([topics.deal(instance.deal_id)] if instance.ranked else []))


def player_changed(instance: Player, created: bool = False, **_signal: object) -> None:
    if not created:
        topics.announce(topics.player(instance.id))
