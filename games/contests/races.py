"""A race from its making to its close. Each step locks the race's row, so any process may take it.

A step that changes what the race shows announces it.
"""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals import pool
from games.deals.kinds import Kind, kinds_where
from games.live import topics
from games.models import Attempt, Deal, Race, Seat, locked
from games.play.start import begin
from games.rules.base import Rules
from players.models import Player
from players.problems import Problem

FEWEST, MOST = 2, 50
LENGTH = timedelta(minutes=30)
COUNTDOWN = timedelta(seconds=4)
HOST_AWAY = timedelta(minutes=2)
PRESENT = timedelta(seconds=30)


def create(host: Player, rules: Rules, **fields: object) -> Race:
    pool.require_secret(rules)
    with transaction.atomic():
        now = timezone.now()
        race = Race.objects.create(
            game=rules.name, options=rules.options, host=host, created_at=now, **fields
        )
        race.seats.create(player=host, seen_at=now)
        _find_deal(race)
    return race


def join(race_id: str, player: Player) -> None:
    with locked(Race, id=race_id) as race:
        if race.seats.filter(player=player).update(seen_at=timezone.now()):
            return
        if race.started:
            raise Problem(
                409, "race_started", _("This race has started. You can watch it, and join the rematch.")
            )
        if race.seats.count() >= MOST:
            raise Problem(409, "race_full", _("This race is full: it takes 50 players."))
        race.seats.create(player=player, seen_at=timezone.now())
        _replace_absent_host(race)
        _announce(race)


def leave(race_id: str, player: Player) -> None:
    with locked(Race, id=race_id) as race:
        _require_waiting(race)
        race.seats.filter(player=player).delete()
        _replace_absent_host(race)
        _announce(race)


def start(race_id: str, player: Player, *, countdown: bool) -> None:
    race = get_object_or_404(Race, id=race_id)
    usual = race.rules.has_default_options
    if usual and race.deal_id is None and race.host_id == player.id:
        # A rush has used up the spares, and the worker is dealing to the rooms that wait.
        pool.wait(race.rules, Race.objects.filter(id=race_id, deal__isnull=False).exists)
    tend(race_id, [player.id])
    with locked(Race, id=race_id) as race:
        if race.host_id != player.id:
            raise Problem(403, "forbidden", _("Only the host can start the race."))
        _require_waiting(race)
        if race.starts_at:
            raise Problem(409, "race_started", _("This race has already started."))
        if race.seats.count() < FEWEST:
            raise Problem(409, "too_few", _("A race needs at least two players."))
        if race.deal is None:
            raise pool.not_ready()
        if countdown:
            _change(race, starts_at=timezone.now() + COUNTDOWN)
        else:
            _begin(race, race.deal)


def rematch(race_id: str, player: Player) -> Race:
    """The first to ask makes it and is its host. Later ones join it."""
    with locked(Race, id=race_id) as race:
        if not race.started:
            raise Problem(409, "not_started", _("This race has not started yet."))
        following = Race.objects.filter(rematch_of=race).first()
        if following is None:
            if not race.seats.filter(player=player).exists():
                raise Problem(403, "forbidden", _("Only those who raced can call a rematch."))
            _announce(race)
            return create(player, race.rules, rematch_of=race)
    join(following.id, player)
    return following


def tend(race_id: str, present: Collection[str] = ()) -> None:
    """Does whatever a waiting race has due. `present` are players who have it open."""
    if not Race.objects.filter(id=race_id, started=False).exists():
        return
    with locked(Race, id=race_id) as race:
        if race.started:
            return
        race.seats.filter(player_id__in=present).update(seen_at=timezone.now())
        _replace_absent_host(race)
        _find_deal(race)
        if race.deal and race.starts_at and race.starts_at <= timezone.now():
            if race.seats.count() >= FEWEST:
                _begin(race, race.deal)
            else:
                _change(race, starts_at=None)


def close_finished(attempts: Iterable[Attempt], **_signal: object) -> None:
    """Closes the deals that close early, if none of their ranked attempts is open."""
    if deal_ids := {each.deal_id for each in attempts if each.ranked and each.deal.terms.closes_early}:
        now, playing = timezone.now(), Attempt.objects.filter(deal=OuterRef("id"), ranked=True, ended=False)
        if Deal.objects.filter(~Exists(playing), id__in=deal_ids, closes_at__gt=now).update(closes_at=now):
            topics.announce(*map(topics.deal, deal_ids))


def withdraw(player: Player, **_signal: object) -> None:
    kinds = kinds_where(lambda terms: terms.closes_early)
    racing = player.attempts.filter(ranked=True, ended=False, deal__kind__in=kinds).select_related("deal")
    attempts = list(racing)
    racing.delete()
    close_finished(attempts)


def _announce(race: Race) -> None:
    topics.announce(topics.race(race.id))


def _change(race: Race, **fields: object) -> None:
    for name, value in fields.items():
        setattr(race, name, value)
    race.save(update_fields=fields)
    _announce(race)


def _require_waiting(race: Race) -> None:
    if race.started:
        raise Problem(409, "race_started", _("This race has already started."))


def _find_deal(race: Race) -> None:
    if race.deal_id is None:
        if deal := pool.take(race.rules, Kind.RACE):
            _change(race, deal=deal)
        elif race.host_id:
            pool.order(race.rules, race.host_id)


def _replace_absent_host(race: Race) -> None:
    now, seats = timezone.now(), Seat.objects.filter(race=race)
    if not seats.filter(player_id=race.host_id or "", seen_at__gt=now - HOST_AWAY).exists():
        has_left = not seats.filter(player_id=race.host_id or "").exists()
        heirs = seats if has_left else seats.filter(seen_at__gt=now - PRESENT)
        if heir := heirs.order_by("id").first():
            _change(race, host_id=heir.player_id)


def _begin(race: Race, deal: Deal) -> None:
    now = timezone.now()
    _change(race, starts_at=now, started=True)
    deal.closes_at = now + LENGTH
    deal.save(update_fields=["closes_at"])
    for seat in race.seats.select_related("player"):
        begin(deal, seat.player, ranked=True, now=now)
