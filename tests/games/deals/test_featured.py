from datetime import timedelta

import pytest

from games.deals import dailies, featured
from games.models import Deal
from games.rules.registry import GAMES
from tests.conftest import make_dailies
from tests.support.client import Visitor

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
DAY = timedelta(days=1)
ORDER = list(GAMES)


def work():
    """What the worker does, without its search."""
    for day in (dailies.today(), dailies.today() + DAY):
        made = Deal.objects.filter(date=day).values_list("game", flat=True)
        make_dailies(day, games=set(dailies.games()) - set(made))
    featured.mark()


def featured_on(day=""):
    return [
        each["game"] for each in Visitor().get("/dailies", date=day).json()["dailies"] if each["featured"]
    ]


def run_for(days, clock):
    """Each day is asked about before the worker has come to it."""
    seen = []
    for _ in range(days):
        work()
        clock.shift(DAY)
        seen += featured_on()
    return seen


def test_the_games_take_turns_from_the_first(clock):
    work()
    assert featured_on() + run_for(len(ORDER), clock) == [*ORDER, ORDER[0]]


def test_a_day_from_before_there_were_turns_has_none():
    make_dailies(dailies.today() - DAY)
    work()
    assert featured_on(dailies.today() - DAY) == []


def test_a_change_of_games_leaves_today_and_the_past_as_they_were(clock, settings):
    settings.DAILY_GAMES, first = ORDER[:2], dailies.today()
    assert run_for(3, clock) == [ORDER[1], ORDER[0], ORDER[1]]
    work()
    settings.DAILY_GAMES = [ORDER[1], ORDER[3], ORDER[4]]
    assert run_for(3, clock) == [ORDER[3], ORDER[4], ORDER[1]]
    assert [featured_on(first + n * DAY) for n in range(4)] == [[ORDER[0]], [ORDER[1]]] * 2


def test_today_gets_another_when_its_game_is_turned_off(clock, settings):
    assert run_for(1, clock) == [ORDER[1]]
    settings.DAILY_GAMES = [ORDER[0], ORDER[3]]
    work()
    assert featured_on() == [ORDER[3]]


def test_a_daily_that_is_never_found_keeps_no_other_from_its_turn(clock):
    for games in (ORDER, ORDER[2:], ORDER):
        clock.shift(DAY)
        make_dailies(dailies.today(), games=games)
        featured.mark()
    assert featured_on() == [ORDER[2]]
