"""The worker's share of races, matches and tournaments: all that must happen with nobody looking."""

import time
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.contests import heats
from games.contests.matches import pairing, results
from games.contests.matches import upkeep as matches
from games.contests.matches.ladder import RUNGS
from games.contests.races import rooms
from games.contests.tournaments import hosting, rounds
from games.models import Match, Race, RobotGame
from games.robots.playing import autoplay
from games.worker.runner import for_each, job

OPEN_MATCHES = Match.objects.filter(finished_at=None)
ROBOTS_TO_PLAY = OPEN_MATCHES.filter(opponent=Match.Opponent.ROBOT, deal__isnull=False, due_at=None)
# After a restart, those who never left need a moment to connect again.
TIME_TO_RETURN = timedelta(seconds=30)
started_at = time.monotonic()


@job(every=0.2, when=Race.objects.filter(started=False, starts_at__isnull=False))
def start_races() -> bool:
    due = Race.objects.filter(started=False, starts_at__lte=timezone.now())
    for_each(due.values_list("id", flat=True), rooms.tend)
    return False


@job(every=0.2, when=pairing.SEEKS)
def answer_seeks() -> bool:
    # A new seek is paired by its own request. Joining in would only take the lock from a crowd of those.
    waiting = pairing.SEEKS.filter(created_at__lte=timezone.now() - pairing.CHOOSY_FOR)
    return waiting.exists() and pairing.tend()


@job(every=0.5, when=OPEN_MATCHES)
def tend_matches() -> bool:
    now = timezone.now()
    is_due = Q(started=False, starts_at__lte=now) | Q(due_at__lte=now) | Q(deal__closes_at__lte=now)
    for_each(OPEN_MATCHES.filter(is_due).select_related("deal"), matches.tend)
    return False


@job(every=0.3, when=ROBOTS_TO_PLAY)
def play_robots() -> bool:
    for_each(ROBOTS_TO_PLAY.select_related("deal").order_by("created_at"), _play_robot)
    return False


def _play_robot(match: Match) -> None:
    """Its whole game is stored, and then played back by the clock."""
    if match.deal and match.rung is not None:
        level = RUNGS[match.rung].level
        if not match.deal.robot_games.filter(level=level).exists():
            log = " ".join(move for move, _ in autoplay(match.deal.dealt(), level))
            RobotGame.objects.get_or_create(deal=match.deal, level=level, defaults={"log": log})
        results.plan(match)


@job(every=0.5, when=rounds.LIVE.filter(starts_at__isnull=False))
def tend_rounds() -> bool:
    now = timezone.now()
    due = rounds.LIVE.filter(Q(started=False, starts_at__lte=now) | Q(deal__closes_at__lte=now))
    for_each(due.values_list("tournament", flat=True), rounds.tend)
    return False


@job(every=600)
def end_abandoned_tournaments() -> bool:
    hosting.end_abandoned()
    return False


@job(every=2)
def close_deserted_heats() -> bool:
    if time.monotonic() - started_at >= TIME_TO_RETURN.total_seconds():
        heats.close_deserted()
    return False
