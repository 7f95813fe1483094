"""Rows as the first release stored them, taken through the migrations."""

from datetime import UTC, date, datetime

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.models import Deal, DealRequest
from leaderboard.models import League

pytestmark = pytest.mark.django_db(transaction=True)
NOW = datetime(2027, 1, 14, tzinfo=UTC)


@pytest.fixture
def store():
    """Stores a row in the first release's tables."""
    executor = MigrationExecutor(connection)
    first = [(app, "0001_initial") for app in ("leaderboard", "games", "players")]
    executor.migrate(first)
    apps = executor.loader.project_state(first).apps
    yield lambda label, **fields: apps.get_model(label).objects.create(**fields)
    migrate()


def migrate():
    call_command("migrate", verbosity=0)


def test_each_old_deal_gets_its_kind(store):
    store("games.Deal", seed="daily", date=date(2027, 1, 14), closes_at=NOW)
    store("games.Deal", seed="spare", spare=True, par=90)
    store("games.Deal", seed="random")
    store("games.Deal", seed="winnable", par=90)
    store("games.Race", deal=store("games.Deal", seed="waiting"), options={}, created_at=NOW)
    store("games.Race", deal=store("games.Deal", seed="started", closes_at=NOW), options={}, created_at=NOW)
    migrate()
    assert dict(Deal.objects.values_list("seed", "kind")) == {
        "daily": "daily",
        "spare": "spare",
        "random": "practice",
        "winnable": "practice",
        "waiting": "race",
        "started": "race",
    }


def test_a_request_for_a_deal_outlives_the_upgrade(store):
    player = store("players.Player", name="Åse", name_key="åse")
    store("games.Wish", player=player, game="yukon", options={}, made_at=NOW, tried_at=NOW)
    migrate()
    assert DealRequest.objects.get().player_id == player.id


def test_an_old_league_keeps_its_two_games(store):
    store("leaderboard.League", name="Hytta", owner=store("players.Player", name="Åse", name_key="åse"))
    migrate()
    assert League.objects.get().games == ["yukon", "orkenvandring"]
