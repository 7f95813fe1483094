"""These also show that Django's compilers still work as players/prepared.py needs them to."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections

from games.models import Attempt, Deal
from players.models import Player
from players.prepared import LONGEST_LIST, prepared
from tests.conftest import make_dailies
from tests.support.client import guest


def test_a_query_is_built_once_and_read_anew(db):
    built = []
    named = prepared(lambda name: built.append(name) or Player.objects.filter(name=name))
    assert named("Åse") == []
    for name in ("Åse", "Per"):
        player = Player.objects.create_guest(name)
        assert named(name) == [player]
    assert len(built) == 1


def test_rows_are_what_the_queryset_gives(daily):
    def on(day):
        return Deal.objects.filter(date=day).order_by("id").values_list("date", "closes_at", "options")

    fetch, yesterday = prepared(on), daily.date - timedelta(days=1)
    make_dailies(yesterday)
    for day in (daily.date, yesterday):
        assert fetch(day) == list(on(day))


@pytest.mark.parametrize("length", [0, 1, 2, LONGEST_LIST + 1])
def test_a_list_of_any_length_finds_related_rows(daily, django_assert_max_num_queries, length):
    fetch = prepared(lambda ids: Attempt.objects.filter(player_id__in=ids).select_related("player"))
    for player in (guest(), guest()):
        player.start(daily=daily.game)
        ids = [player.id, *map(str, range(length))][:length]
        with django_assert_max_num_queries(1):
            assert [each.player.name for each in fetch(ids)] == [player.name][:length]


def test_an_argument_that_would_be_baked_in_is_refused(db):
    with pytest.raises(TypeError, match="each of its arguments"):
        prepared(lambda name: Player.objects.filter(name=f"{name}!"))("Åse")


def test_each_thread_uses_its_own_connection(transactional_db):
    named, player = (
        prepared(lambda name: Player.objects.filter(name=name)),
        Player.objects.create_guest("Åse"),
    )
    named("Per")
    with ThreadPoolExecutor(1) as thread:
        found = thread.submit(named, "Åse")
        thread.submit(connections.close_all)
    assert found.result() == [player]
