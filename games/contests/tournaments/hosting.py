"""What a host does. Each step locks the tournament's row, so any process may take it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.contests import heats
from games.contests.tournaments import addresses, entrants, rounds
from games.deals import pool
from games.live import topics
from games.models import Deal, Entrant, Round, Tournament, locked
from games.rules.base import Rules
from players.models import Player
from players.problems import Problem

MOST_ROUNDS, MOST_MINUTES = 20, 60
WARNING = timedelta(seconds=30)
# Each player loads the table during the countdown, so a crowd needs a longer one.
COUNTDOWN_A_PLAYER = timedelta(milliseconds=16)
ABANDONED_AFTER = timedelta(days=3)


def create(host: Player, plan: Sequence[tuple[Rules, int]], **fields: object) -> Tournament:
    """`plan` has each round's rules and minutes."""
    for rules, _minutes in plan:
        pool.require_secret(rules)
    with transaction.atomic():
        tournament = Tournament.objects.create(
            id=addresses.new_id(), host=host, created_at=timezone.now(), **fields
        )
        Round.objects.bulk_create(
            Round(
                tournament=tournament, number=number, game=rules.name, options=rules.options, minutes=minutes
            )
            for number, (rules, minutes) in enumerate(plan, 1)
        )
        rounds.line_up(tournament, 1)
    return tournament


def require_host(tournament: Tournament, player: Player) -> None:
    if tournament.host_id != player.id:
        raise Problem(403, "forbidden", _("Only the tournament's host can do that."))


@contextmanager
def hosted(tournament_id: str, player: Player) -> Iterator[Tournament]:
    with locked(Tournament, id=tournament_id) as tournament:
        require_host(tournament, player)
        if tournament.finished_at:
            raise entrants.is_over()
        yield tournament
        topics.announce(topics.contest(tournament.id))


def change(tournament_id: str, player: Player, **fields: object) -> None:
    with hosted(tournament_id, player) as tournament:
        for name, value in fields.items():
            setattr(tournament, name, value)
        tournament.save(update_fields=fields)
        running = Deal.objects.filter(round__in=rounds.RUNNING.filter(tournament=tournament))
        running.update(boards=rounds.terms_in(tournament)["boards"])


def start(tournament_id: str, number: int, player: Player, *, countdown: bool) -> None:
    require_host(get_object_or_404(Tournament, id=tournament_id), player)
    wanted = get_object_or_404(Round, tournament=tournament_id, number=number)
    if wanted.is_next and wanted.deal_id is None:
        pool.order(wanted.rules, player.id)
        heats.wait_for_deal(wanted)
    rounds.tend(tournament_id)
    with hosted(tournament_id, player) as tournament:
        round_ = get_object_or_404(tournament.rounds, number=number)
        if round_.starts_at:
            raise Problem(409, "round_started", _("This round has already started."))
        if not round_.is_next or rounds.RUNNING.filter(tournament=tournament).exists():
            raise Problem(409, "round_not_next", _("The round before this one is not over yet."))
        if not (players := entrants.playing(tournament).count()):
            raise Problem(409, "too_few", _("Nobody has joined yet."))
        if round_.deal is None:
            raise pool.not_ready()
        if countdown:
            heats.change(round_, starts_at=timezone.now() + heats.COUNTDOWN + players * COUNTDOWN_A_PLAYER)
        else:
            rounds.begin(tournament, round_, round_.deal)


def close_round(tournament_id: str, number: int, player: Player) -> None:
    with hosted(tournament_id, player) as tournament:
        round_ = get_object_or_404(tournament.rounds, number=number)
        if not (round_.started and round_.deal_id):
            raise Problem(409, "not_started", _("This round has not started yet."))
        heats.close([round_.deal_id], timezone.now() + WARNING)


def end(tournament_id: str, player: Player) -> None:
    with hosted(tournament_id, player) as tournament:
        cut_short(tournament)


def cut_short(tournament: Tournament) -> None:
    """The rounds to come are dropped, and one that runs is the last. The caller holds the row."""
    tournament.rounds.filter(started=False).delete()
    running = rounds.RUNNING.filter(tournament=tournament).values_list("deal", flat=True)
    heats.close(list(running), timezone.now() + WARNING)
    rounds.finish_if_done(tournament)


def end_abandoned() -> None:
    """Ends those whose host has begun, and then started no round for days."""
    waiting = Tournament.objects.filter(id__in=Round.objects.filter(is_next=True).values("tournament"))
    abandoned = waiting.annotate(latest=Max("rounds__starts_at")).filter(
        latest__lt=timezone.now() - ABANDONED_AFTER
    )
    for tournament_id in list(abandoned.values_list("id", flat=True)):
        with locked(Tournament, id=tournament_id) as tournament:
            if abandoned.filter(id=tournament_id).exists():
                cut_short(tournament)


def remove(tournament_id: str, player_id: str, host: Player) -> None:
    with hosted(tournament_id, host) as tournament:
        entrant = get_object_or_404(tournament.entrants, player=player_id)
        entrant.state = Entrant.State.REMOVED
        entrant.save(update_fields=["state"])
    entrants.resign(tournament_id, player_id)
