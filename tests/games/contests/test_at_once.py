"""Processes that do the same thing at the same moment. Only PostgreSQL lets them."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from games.contests.matches import pairing
from games.models import Attempt, Deal, Match, MatchRating, Placing, Side
from tests.support.client import guest
from tests.support.contests import play_part, stock
from tests.support.evening import Evening
from tests.support.matches import meet, now, seek

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def only_postgres():
    if connection.vendor != "postgresql":
        pytest.skip("SQLite's writers take turns.")


def at_once(*steps):
    barrier = Barrier(len(steps))

    def run(step):
        barrier.wait()
        try:
            return step()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(steps)) as threads:
        return list(threads.map(run, steps))


def test_seeks_in_two_games_give_a_player_one_match():
    for game in ("yukon", "spider"):
        stock(4, game)
    player = guest()
    seeks = [seek(player, game)["id"] for game in ("yukon", "spider")]
    at_once(*(partial(pairing._stop_waiting, match_id) for match_id in seeks))
    assert Attempt.objects.filter(player=player.id).count() == 1


def test_tabs_that_seek_together_get_one_seek():
    assert len({match["id"] for match in at_once(*[partial(seek, guest())] * 3)}) == 1


def test_a_crowd_is_paired_with_nobody_twice():
    stock(3)
    players = [guest() for _ in range(6)]
    at_once(*(partial(seek, player) for player in players))
    assert (Match.objects.count(), Side.objects.filter(match__started=True).count()) == (3, 6)


def test_two_who_end_together_are_rated_once():
    stock(1)
    players = guest(), guest()
    match = [seek(player) for player in players][-1]
    at_once(*(partial(play_part, each, now(each, match)["attempt"], None) for each in players))
    at_once(*(partial(now, each, match) for each in players))
    assert set(Side.objects.values_list("rating_before", flat=True)) == {1500}
    assert sum(MatchRating.objects.values_list("rating", flat=True)) == pytest.approx(3000)


def test_two_who_ask_for_a_rematch_together_get_the_same_one():
    players = guest(), guest()
    path = f"/matches/{meet(*players)['id']}/rematch"
    stock(1)
    replies = at_once(*(partial(player.post, path) for player in players))
    assert len({reply.json()["id"] for reply in replies}) == 1
    assert Match.objects.get(finished_at=None).started


def test_a_round_is_scored_once_though_someone_joins_as_it_closes():
    player, late = guest("A"), guest("B")
    evening = Evening(2, player)
    evening.start()
    at_once(partial(evening.play, player, 1), partial(evening.join, late))
    Deal.objects.filter(round__number=1).update(closes_at=timezone.now())
    at_once(*[evening.shown] * 3)
    assert evening.table("points") == [("A", 100), ("B", 0)]
    assert Placing.objects.count() == 1
