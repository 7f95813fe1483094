"""What races, matches and rounds share: getting a deal, starting every clock, and closing."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import Combinable
from django.utils import timezone

from games.contests.standings import ORDER_VERSION
from games.deals import pool
from games.deals.kinds import HEATS, Kind
from games.live import topics
from games.models import Attempt, Deal, Heat
from games.play import presence, verification
from games.play.start import unplayed
from games.play.submit import time_out
from games.rules.registry import GAMES
from players.models import Player

LENGTH = timedelta(minutes=30)
COUNTDOWN = timedelta(seconds=4)
VANISHED_AFTER = timedelta(minutes=2)
AT_ONCE = 50
# How often a feed looks for what the worker is about to do. Without Redis, the worker cannot tell it.
LOOK_AGAIN = timedelta(seconds=0.5)


def change(heat: Heat, **fields: object) -> None:
    for name, value in fields.items():
        setattr(heat, name, value)
    heat.save(update_fields=fields)
    announce(heat)


def announce(heat: Heat) -> None:
    topics.announce(topics.contest(heat.contest_id))


def find_deal(heat: Heat, kind: Kind, host_id: str | None) -> None:
    """Takes a spare, or orders one in the host's name."""
    if heat.deal_id is None:
        if deal := pool.take(heat.rules, kind):
            change(heat, deal=deal)
        elif host_id:
            pool.order(heat.rules, host_id)


def wait_for_deal(heat: Heat) -> None:
    """A moment, for a host who starts a heat that the worker has yet to deal to."""
    pool.wait(heat.rules, type(heat)._default_manager.filter(pk=heat.pk, deal__isnull=False).exists)


def can_advance(heat: Heat) -> bool:
    """Its countdown has run out, or the deal that it lacks has been found."""
    return is_due(heat) or (heat.deal_id is None and pool.spares(heat.rules).exists())


def is_due(heat: Heat) -> bool:
    """Its countdown has run out."""
    return not heat.started and heat.starts_at is not None and heat.starts_at <= timezone.now()


def begin(heat: Heat, deal: Deal, player_ids: Collection[str], length: timedelta, **terms: str) -> None:
    """Starts every clock. `terms` are the deal's `forbids` and `boards`."""
    now = timezone.now()
    change(heat, starts_at=now, started=True)
    fields = {"closes_at": now + length, "order_version": ORDER_VERSION, **terms}
    for name, value in fields.items():
        setattr(deal, name, value)
    deal.save(update_fields=fields)
    enter(deal, player_ids, now)


def enter(deal: Deal, player_ids: Collection[str], started_at: datetime) -> None:
    """In one statement, as a round has hundreds."""
    fields = unplayed(deal) | {"ranked": True, "started_at": started_at, "changed_at": timezone.now()}
    Attempt.objects.bulk_create(Attempt(player_id=player_id, **fields) for player_id in player_ids)
    topics.announce(topics.PLAY, topics.deal(deal.id), *map(topics.play_of, player_ids))


def close(deal_ids: Collection[int], at: datetime, *conditions: Combinable) -> None:
    """Brings their closing forward to that time."""
    if Deal.objects.filter(*conditions, id__in=deal_ids, closes_at__gt=at).update(closes_at=at):
        topics.announce(*map(topics.deal, deal_ids))


def _field() -> QuerySet[Attempt]:
    return Attempt.objects.filter(deal=OuterRef("id"), ranked=True)


def close_finished(attempts: Iterable[Attempt], **_signal: object) -> None:
    """Closes the deals that close early, if none of their ranked attempts is open."""
    if deal_ids := {each.deal_id for each in attempts if each.ranked and each.deal.terms.closes_early}:
        close(deal_ids, timezone.now(), ~Exists(_field().filter(ended=False)))


def running(since: datetime | None = None) -> QuerySet[Deal]:
    """With `since`, also those that have closed after that."""
    # The games are named for the sake of an index.
    return Deal.objects.filter(game__in=GAMES, closes_at__gt=since or timezone.now(), kind__in=HEATS)


def close_deserted() -> None:
    """Closes the heats in which someone has finished, and all who have not have vanished."""
    now = timezone.now()
    since = now - VANISHED_AFTER
    present = _field().filter(Q(changed_at__gt=since) | Q(presence__seen_at__gt=since), ended=False)
    conditions = Exists(_field().filter(ended=True)), ~Exists(present)
    # Looking takes no lock.
    if ids := list(running().filter(*conditions).values_list("id", flat=True)):
        close(ids, now, *conditions)


def wind_up(deal: Deal) -> bool:
    """Ends and verifies some of a closed deal's games. True once every one has its verdict."""
    waiting = Attempt.objects.filter(deal=deal, ranked=True, verified=None)
    if rows := list(waiting.values_list("id", "ended")[:AT_ONCE]):
        if overdue := [attempt_id for attempt_id, ended in rows if not ended]:
            time_out(overdue)
        verification.verify([attempt_id for attempt_id, ended in rows if ended])
        return not waiting.exists()
    return True


def attend(deal: Deal, present: Collection[str], gap: timedelta) -> bool:
    """What a reader does for a heat that has started. True while it is open."""
    if deal.sealed:
        presence.note_players(deal.id, present, gap)
        return True
    wind_up(deal)
    return False


def withdraw(player: Player) -> None:
    racing = player.attempts.filter(ranked=True, ended=False, deal__kind__in=HEATS).select_related("deal")
    attempts = list(racing)
    racing.delete()
    close_finished(attempts)
