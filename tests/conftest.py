import os
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
import time_machine
from django.conf import settings
from django.core.cache import cache
from django.db import connections
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from games.deals import dailies
from games.deals.kinds import Kind
from games.models import Deal
from games.rules.registry import GAMES, rules_for
from kabal_site import environment
from portal.fresh import stamps
from portal.fresh.shelf import shelf
from tests.support.games import SEED
from tests.support.services import Missing, Postgres, Redis
from tests.support.site import Site

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run the database tests on PostgreSQL")


@contextmanager
def unless_missing():
    try:
        yield
    except Missing as missing:
        (pytest.fail if os.environ.get("KABAL_TEST_EVERYTHING") else pytest.skip)(str(missing))


@pytest.fixture(scope="session")
def postgres():
    with unless_missing(), Postgres() as server:
        yield server


@pytest.fixture
def redis_server():
    with unless_missing(), Redis() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if request.config.getoption("--postgres"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DATABASE_URL", request.getfixturevalue("postgres").url())
            config = connections.configure_settings({"default": environment.database(settings.DATA_DIR)})
        settings.DATABASES["default"].update(config["default"])
        del connections["default"]


@pytest.fixture(scope="session")
def site():
    """One running site, for the tests that need real sockets and leave its dailies open."""
    with Site() as running:
        yield running
        assert "Traceback" not in running.output(), running.output()


@pytest.fixture
def quiet_site():
    """A site of the test's own, with no worker."""
    with Site("--no-worker") as running:
        yield running


@pytest.fixture(autouse=True)
def fresh_rates():
    cache.clear()


@pytest.fixture(autouse=True)
def fresh_pages(monkeypatch):
    """Each test has a database of its own, and its transaction never commits."""
    shelf.items.clear()
    monkeypatch.setattr(stamps, "writers_take_turns", lambda: True)


@pytest.fixture
def clock():
    """Stands still at noon on a winter's day in Oslo, until a test moves it."""
    with time_machine.travel(datetime(2027, 1, 14, 11, tzinfo=UTC), tick=False) as traveller:
        yield traveller


def make_dailies(day, seed=SEED, games=GAMES):
    deals = [
        Deal.of(rules_for(game), seed, Kind.DAILY, date=day, closes_at=dailies.closing_of(day))
        for game in games
    ]
    return Deal.objects.bulk_create(deals)


@pytest.fixture
def daily(db, clock):
    """Today's Yukon, on a seed that the tests can win. The other games have the same seed."""
    return make_dailies(dailies.today())[0]
