"""Announces the changes that other code makes without knowing who is listening."""

from games.live import topics
from games.models import Attempt
from players.models import Player


def attempt_saved(instance: Attempt, **_signal: object) -> None:
    """This is how games begin. Moves are written in plain SQL, and announced by `submit`."""
    deal = [topics.deal(instance.deal_id)] if instance.ranked else []
    topics.announce(topics.PLAY, topics.play_of(instance.player_id), *deal)


def player_changed(instance: Player, created: bool = False, **_signal: object) -> None:
    if not created:
        topics.announce(topics.player(instance.id))
