import re
from datetime import timedelta

import pytest

from games.deals import dailies, featured
from games.rules.registry import GAMES
from leaderboard import jobs
from leaderboard.daily import results
from leaderboard.models import Result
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


def test_only_the_owner_picks_the_games_and_they_come_in_order(owner):
    league = owner.post("/leagues", name="Hytta", games=["Pyramide", "yukon", "yukon"]).json()
    assert league["games"] == ["yukon", "pyramid"]
    path, member = f"/leagues/{league['id']}", guest()
    member.post("/leagues/join", invite=league["invite"])
    member.page(path)
    assert refusal(member.patch(path, games=["spider"])) == (403, "forbidden")
    assert owner.patch(path, games=["spider"]).json()["games"] == ["spider"]
    assert re.findall(r'data-league-game="(\w+)"', member.page(path).text) == ["spider"]


def test_a_pick_that_cannot_be_played_is_refused(owner, settings):
    path = "/leagues/" + owner.post("/leagues", name="Hytta", games=[NEWEST]).json()["id"]
    settings.DAILY_GAMES = EARLIER
    for games in ([], ["chess"], ["featured", "yukon"], [NEWEST], "yukon", [1]):
        assert refusal(owner.post("/leagues", name="Støl", games=games))[0] == 422, games
    assert owner.patch(path, games=["yukon", NEWEST]).json()["games"] == ["yukon", NEWEST]


def test_a_league_of_the_featured_game_has_one_table_and_one_winner(owner, clock):
    league, rival = owner.post("/leagues", name="Hytta", games=["featured"]).json(), guest("Rival")
    rival.post("/leagues/join", invite=league["invite"])
    path, among = f"/leagues/{league['id']}", {"league": league["id"]}
    first, second, *_ = GAMES
    featured.mark()
    owner.finish_daily("resign", game=first)
    rival.finish_daily("resign", game=second)
    clock.shift(timedelta(days=1))
    make_dailies(day := dailies.today())
    featured.mark()
    assert "<strong>200</strong>" not in owner.page(path).text
    for player in (owner, rival):
        player.finish_daily("resign", game=second)
    assert "<strong>200</strong>" in owner.page(path).text

    week = owner.get(f"/leaderboards/featured/{day}/week", **among).json()["entries"]
    assert [(each["player"]["id"], each["points"]) for each in week] == [(owner.id, 200), (rival.id, 100)]
    for name in ("featured", second):
        assert len(owner.get(f"/leaderboards/{name}/{day}", **among).json()["entries"]) == 2
    assert owner.get(f"/leaderboards/{first}/{day}", **among).status_code == 404
    assert owner.get(f"/leaderboards/featured/{day}/week").status_code == 404
    assert owner.page("/leaderboard")["Location"] == f"/leaderboard/{second}/{day}"
    assert f"/featured/{day}?league={league['id']}" in owner.page(f"/leaderboard/{second}/{day}").text
    for period in ("", "week"):
        assert "Rival" in owner.page(f"/leaderboard/featured/{day}", period=period, **among).text

    def winners():
        while jobs.settle():
            pass
        return [(each["game"], each["players"][0]["id"]) for each in owner.get(path).json()["winners"]]

    clock.shift(timedelta(days=7))
    assert winners() == [("featured", owner.id)]
    assert "Featured game · Week" in " ".join(owner.page(path).text.split())
    for result in Result.objects.filter(player=owner.id):
        results.strike(result, "Copied")
    assert winners() == [("featured", rival.id)]
