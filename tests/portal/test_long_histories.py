"""What open tabs read again at each change must not grow with their players' histories."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.deals.kinds import Kind
from games.models import Attempt, Deal, Match, Side
from games.play import carrying_on, in_progress
from games.play.start import begin
from games.rules.registry import rules_for
from leaderboard.leagues import news
from leaderboard.models import League, Membership
from players.models import Player
from portal.fresh.page import Look
from portal.pages import opponents
from portal.pages.front import Front
from tests.support.games import SEED

pytestmark = pytest.mark.django_db

READINGS = {
    "who plays in a league": lambda player, league: news.playing(league),
    "a followed player": lambda player, league: list(in_progress.on_show().filter(player=player)),
    "the next deal": lambda player, league: carrying_on.lately([player.id]),
    "opponents": lambda player, league: opponents.parts(Look(Front()), [player.id], {}),
}


def steps_of(reading, *arguments):
    """Of SQLite's virtual machine. Unlike a time, they are the same in every run."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        reading(*arguments)
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


def finish_ranked_games(player, count):
    """Each was raced as a challenge, long ago."""
    then = timezone.now() - timedelta(days=30)
    for _ in range(count):
        (deal := Deal.of(rules_for("yukon"), SEED, Kind.RACE)).save()
        attempt = begin(deal, player, ranked=True)
        match = Match.objects.create(
            game="yukon", options={}, recording=attempt, is_challenge=True, created_at=then, finished_at=then
        )
        Side.objects.create(id=match.id, match=match, player=player, result="lost")
    Attempt.objects.update(ended=True, verified=True)


@pytest.mark.parametrize("reading", READINGS.values(), ids=READINGS)
def test_a_hundred_more_games_cost_nothing(reading):
    if connection.vendor != "sqlite":
        pytest.skip("It counts SQLite's steps.")
    player = Player.objects.create_guest("Åse")
    league = League.objects.create(name="Office", owner=player, games=["yukon"])
    Membership.objects.create(league=league, player=player, joined_on=player.joined_at.date())
    finish_ranked_games(player, 2)
    reading(player, league)
    few = steps_of(reading, player, league)
    finish_ranked_games(player, 100)
    assert 0 < steps_of(reading, player, league) < few + 100
