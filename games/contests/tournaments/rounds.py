"""A round from waiting for its deal to being scored."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.contests import heats, standings
from games.contests.standings import Racer
from games.contests.tournaments import entrants
from games.deals.kinds import Boards, Kind
from games.deals.ranking import points_for
from games.live import topics
from games.models import Deal, Entrant, Placing, Round, Tournament, locked
from games.rules.notation import UNDO

RUNNING = Round.objects.filter(started=True, players=None)
LIVE = Round.objects.filter(Q(is_next=True) | Q(started=True, players=None))


def terms_in(tournament: Tournament) -> dict[str, str]:
    return {
        "forbids": "" if tournament.undo else UNDO,
        "boards": Boards.ALL if tournament.open_boards else "",
    }


def line_up(tournament: Tournament, number: int) -> None:
    if round_ := tournament.rounds.filter(number=number).first():
        heats.change(round_, is_next=True)
        heats.find_deal(round_, Kind.ROUND, tournament.host_id)


def begin(tournament: Tournament, round_: Round, deal: Deal) -> None:
    players = list(entrants.playing(tournament).values_list("player", flat=True))
    heats.change(round_, is_next=False)
    heats.begin(round_, deal, players, round_.limit, **terms_in(tournament))
    line_up(tournament, round_.number + 1)


def tend(tournament_id: str) -> None:
    """Does what is due, and writes nothing unless something is."""
    for round_ in LIVE.filter(tournament=tournament_id).select_related("deal"):
        if round_.started and round_.deal:
            # A move of the last second is in, since ending a game waits for its row.
            if not round_.deal.sealed and heats.wind_up(round_.deal):
                _score(tournament_id, round_.id)
        elif heats.can_advance(round_):
            _prepare(tournament_id, round_.id)


def scored(round_: Round, field: list[Racer]) -> Iterator[tuple[int | None, int, Racer]]:
    """Each with a rank and points. Those who made no move come last, and get none."""
    if round_.deal:
        players = sum(map(counts, field))
        for rank, racer in standings.ranked(round_.deal, field):
            yield rank, points_for(rank, players) if rank and counts(racer) else 0, racer


def counts(racer: Racer) -> bool:
    return racer.effort.has_played and not racer.effort.is_void


def time_counted(round_: Round, racer: Racer | None = None) -> int:
    """A win's own time. Anything else counts the whole limit, so that skipping a round gains nothing."""
    if racer and racer.effort.figures.status == "won":
        return racer.effort.milliseconds
    return round_.limit // timedelta(milliseconds=1)


def finish_if_done(tournament: Tournament) -> None:
    if not (tournament.finished_at or tournament.rounds.filter(players=None).exists()):
        tournament.finished_at = timezone.now()
        tournament.save(update_fields=["finished_at"])
    topics.announce(topics.contest(tournament.id))


def _prepare(tournament_id: str, round_id: int) -> None:
    with locked(Tournament, id=tournament_id) as tournament:
        if round_ := tournament.rounds.filter(id=round_id, is_next=True).first():
            heats.find_deal(round_, Kind.ROUND, tournament.host_id)
            if round_.deal and heats.is_due(round_):
                begin(tournament, round_, round_.deal)


def _score(tournament_id: str, round_id: int) -> None:
    with locked(Tournament, id=tournament_id) as tournament:
        round_ = RUNNING.filter(id=round_id).select_related("deal").first()
        # Someone may have joined as it closed.
        if not (round_ and round_.deal) or round_.deal.attempts.filter(ranked=True, verified=None).exists():
            return
        listed = dict(tournament.entrants.exclude(state=Entrant.State.REMOVED).values_list("player", "id"))
        field = [racer for racer in standings.field_at(round_.deal) if racer.player_id in listed]
        placings = Placing.objects.bulk_create(
            Placing(
                round=round_,
                entrant_id=listed[racer.player_id],
                rank=rank,
                points=points,
                milliseconds=time_counted(round_, racer),
            )
            for rank, points, racer in scored(round_, field)
            if rank and points
        )
        heats.change(round_, players=len(placings))
        finish_if_done(tournament)
