import re
from datetime import timedelta

import pytest

from games.deals import dailies
from games.rules.registry import GAMES
from leaderboard import jobs
from tests.conftest import make_dailies
from tests.support.client import guest, refusal

pytestmark = pytest.mark.django_db
*EARLIER, NEWEST = GAMES


@pytest.fixture
def owner(daily):
    return guest()


@pytest.fixture
def old_league(owner, settings):
    """Made before the site had its newest game."""
    settings.DAILY_GAMES = EARLIER
    league = owner.post("/leagues", name="Hytta").json()
    settings.DAILY_GAMES = list(GAMES)
    return league["id"]


def test_a_new_league_plays_all_the_sites_games(owner):
    assert owner.post("/leagues", name="Hytta").json()["games"] == list(GAMES)


def test_a_leagues_page_shows_its_own_games(owner, old_league):
    assert re.findall(r'data-league-game="(\w+)"', owner.page(f"/leagues/{old_league}").text) == EARLIER


def test_a_league_has_no_table_in_another_game(owner, old_league, daily):
    assert refusal(owner.get(f"/leaderboards/{NEWEST}/{daily.date}", league=old_league)) == (404, "not_found")


def test_no_link_leads_to_a_table_that_a_league_lacks(owner, old_league, daily):
    assert old_league not in owner.page(f"/leaderboard/{NEWEST}/{daily.date}").text
    page = owner.page(f"/leaderboard/{EARLIER[0]}/{daily.date}", league=old_league).text
    assert f"/leaderboard/{NEWEST}/" not in page


def test_a_week_has_winners_in_a_leagues_own_games_in_their_order(owner, old_league, clock):
    new_league = owner.post("/leagues", name="Støl").json()["id"]
    for game in GAMES:
        owner.finish_daily("resign", game=game)
    clock.shift(timedelta(days=7))
    make_dailies(dailies.today())
    while jobs.settle():
        pass
    for league, games in ((old_league, EARLIER), (new_league, list(GAMES))):
        assert [winner["game"] for winner in owner.get(f"/leagues/{league}").json()["winners"]] == games
