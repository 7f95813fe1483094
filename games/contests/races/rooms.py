"""A race from its making to its start. Each step locks the race's row, so any process may take it.

A step that changes what the race shows announces it.
"""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.contests import heats
from games.deals import pool
from games.deals.kinds import Kind
from games.models import Deal, Race, Seat, locked
from games.rules.base import Rules
from games.rules.notation import HINT, UNDO
from players.models import Player
from players.problems import Problem

FEWEST, MOST = 2, 50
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
        heats.find_deal(race, Kind.RACE, race.host_id)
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
        heats.announce(race)


def leave(race_id: str, player: Player) -> None:
    with locked(Race, id=race_id) as race:
        _require_waiting(race)
        race.seats.filter(player=player).delete()
        _replace_absent_host(race)
        heats.announce(race)


def start(race_id: str, player: Player, *, countdown: bool) -> None:
    race = get_object_or_404(Race, id=race_id)
    if race.rules.has_default_options and race.deal_id is None and race.host_id == player.id:
        heats.wait_for_deal(race)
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
            heats.change(race, starts_at=timezone.now() + heats.COUNTDOWN)
        else:
            _begin(race, race.deal)


def rematch(race_id: str, player: Player) -> Race:
    """The first to ask makes it and is its host. Later ones join it.

    A late press leads to the latest race of the series, which is watched if it is on.
    """
    has_raced, is_late = False, False
    while True:
        with locked(Race, id=race_id) as race:
            if not race.started:
                if not is_late:
                    raise Problem(409, "not_started", _("This race has not started yet."))
                join(race.id, player)
                return race
            has_raced = has_raced or race.seats.filter(player=player).exists()
            following = Race.objects.filter(rematch_of=race).first()
            if following is None:
                if is_late and (race.status == "running" or not has_raced):
                    return race
                if not has_raced:
                    raise Problem(403, "forbidden", _("Only those who raced can call a rematch."))
                heats.announce(race)
                return create(player, race.rules, rematch_of=race, hints=race.hints, undo=race.undo)
        race_id, is_late = following.id, True


def tend(race_id: str, present: Collection[str] = ()) -> None:
    """Does whatever a waiting race has due. `present` are players who have it open."""
    if not Race.objects.filter(id=race_id, started=False).exists():
        return
    with locked(Race, id=race_id) as race:
        if race.started:
            return
        race.seats.filter(player_id__in=present).update(seen_at=timezone.now())
        _replace_absent_host(race)
        heats.find_deal(race, Kind.RACE, race.host_id)
        if race.deal and heats.is_due(race):
            if race.seats.count() >= FEWEST:
                _begin(race, race.deal)
            else:
                heats.change(race, starts_at=None)


def _require_waiting(race: Race) -> None:
    if race.started:
        raise Problem(409, "race_started", _("This race has already started."))


def _replace_absent_host(race: Race) -> None:
    now, seats = timezone.now(), Seat.objects.filter(race=race)
    if not seats.filter(player_id=race.host_id or "", seen_at__gt=now - HOST_AWAY).exists():
        has_left = not seats.filter(player_id=race.host_id or "").exists()
        heirs = seats if has_left else seats.filter(seen_at__gt=now - PRESENT)
        if heir := heirs.order_by("id").first():
            heats.change(race, host_id=heir.player_id)


def _begin(race: Race, deal: Deal) -> None:
    forbids = " ".join(word for word, allowed in ((HINT, race.hints), (UNDO, race.undo)) if not allowed)
    heats.begin(race, deal, list(race.seats.values_list("player", flat=True)), heats.LENGTH, forbids=forbids)
