"""Announces the changes that other code makes without knowing who is listening."""

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from games.live import topics
from games.models import Attempt
from players.models import Player, Token


def attempt_saved(instance: Attempt, **_signal: object) -> None:
    """This is how games begin. Moves are written in plain SQL, and announced by `submit`."""
    deal = [topics.deal(instance.deal_id)] if instance.ranked else []
    topics.announce(topics.PLAY, topics.play_of(instance.player_id), *deal)


def player_changed(
    instance: Player, created: bool = False, update_fields: object = None, **_signal: object
) -> None:
    if not created and update_fields != {"last_login"}:
        topics.announce(topics.player(instance.id))


@receiver(post_delete, sender=Token)
def token_revoked(instance: Token, **_signal: object) -> None:
    topics.announce(topics.player(instance.player_id))


@receiver(post_delete, sender=Session)
def session_ended(instance: Session, **_signal: object) -> None:
    if instance.expire_date > timezone.now() and (player_id := instance.get_decoded().get(auth.SESSION_KEY)):
        topics.announce(topics.player(player_id))
