"""Matches for the tests that use Django's test client."""

from datetime import timedelta

from django.utils import timezone

from games.contests import jobs
from games.contests.matches import pairing
from games.models import Match, RobotGame
from tests.support.client import guest
from tests.support.contests import play_part, stock
from tests.support.games import hinted_line


def seek(player, game="yukon", **body):
    return player.post("/matches", game=game, **body).json()


def now(player, match):
    return player.get(f"/matches/{match['id']}").json()


def meet(winner, loser):
    stock(1)
    seek(winner)
    Match.objects.filter(opponent="").update(created_at=timezone.now() - pairing.CHOOSY_FOR)
    match = seek(loser)
    play_part(loser, match["attempt"], 0)
    play_part(winner, now(winner, match)["attempt"], 1)
    return now(winner, match)


def alone(player, clock):
    match = seek(player)
    clock.shift(pairing.STAND_IN_AFTER)
    jobs.answer_seeks()
    return now(player, match)


def against_robot(player, clock):
    stock(1)
    match = alone(player, clock)
    level = match["opponent"]["level"]
    RobotGame.objects.create(
        deal=Match.objects.get(id=match["id"]).deal, level=level, log=" ".join(hinted_line())
    )
    jobs.play_robots()
    return match


def recorded(player, clock):
    """A win in two parts, after one and two minutes, against someone who made no move."""
    stock(1)
    seek(idle := guest())
    match = seek(player)
    play_part(idle, now(idle, match)["attempt"], 0)
    for moves in (20, None):
        clock.shift(timedelta(minutes=1))
        play_part(player, match["attempt"], moves, resign=False)
    return match["attempt"]
