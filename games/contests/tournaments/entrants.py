"""Joining and leaving."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.contests import heats
from games.live import topics
from games.models import Attempt, Entrant, Tournament, locked
from games.play.submissions import OutOfDate, Submission
from games.play.submit import submit
from games.rules.notation import RESIGN
from players.models import Player
from players.problems import Problem

MOST = 500


def is_over() -> Problem:
    return Problem(409, "tournament_over", _("This tournament is over."))


def playing(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(state=Entrant.State.IN, player__is_active=True)


def join(tournament_id: str, player: Player) -> None:
    """During a round, the newcomer's clock has run since its start."""
    with locked(Tournament, id=tournament_id) as tournament:
        state = tournament.entrants.filter(player=player).values_list("state", flat=True).first()
        if state == Entrant.State.IN:
            return
        if state == Entrant.State.REMOVED:
            raise Problem(403, "removed", _("The host has removed you from this tournament."))
        if tournament.finished_at:
            raise is_over()
        if not (tournament.joining or state):
            raise Problem(409, "joining_closed", _("The host has closed this tournament to new players."))
        if playing(tournament).count() >= MOST:
            raise Problem(409, "tournament_full", _("This tournament is full: it takes 500 players."))
        tournament.entrants.update_or_create(player=player, defaults={"state": Entrant.State.IN})
        for round_ in tournament.rounds.filter(started=True, players=None).select_related("deal"):
            deal = round_.deal
            if deal and round_.starts_at and deal.sealed and not deal.attempts.filter(player=player).exists():
                heats.enter(deal, [player.id], round_.starts_at)
        topics.announce(topics.contest(tournament.id))


def leave(tournament_id: str, player: Player) -> None:
    with locked(Tournament, id=tournament_id) as tournament:
        if tournament.finished_at:
            raise is_over()
        playing(tournament).filter(player=player).update(state=Entrant.State.LEFT)
        topics.announce(topics.contest(tournament.id))
    resign(tournament_id, player.id)


def resign(tournament_id: str, player_id: str) -> None:
    """So that the round does not wait for them."""
    own = Attempt.objects.filter(player=player_id, ranked=True, ended=False)
    in_round = own.filter(deal__round__tournament=tournament_id).values_list("id", "seq")
    while game := in_round.first():
        [outcome] = submit([Submission(game[0], player_id, game[1], (RESIGN,))])
        if not isinstance(outcome.refusal, OutOfDate):
            return
