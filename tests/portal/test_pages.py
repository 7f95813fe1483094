"""Pages are kept between requests, and are still never old."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.deals import dailies, featured
from games.rules.registry import GAMES
from leaderboard import jobs
from leaderboard.daily import results
from leaderboard.models import Result
from players import signals
from players.models import Player
from portal.fresh.page import MAX_AGE
from tests.conftest import make_dailies
from tests.support.client import Visitor, account, guest
from tests.support.games import hinted_line

MOVE = hinted_line()[0]
TABLES = {
    "front": "/",
    "day": "/leaderboard/yukon/{day}",
    "week": "/leaderboard/yukon/{day}?period=week",
    "league day": "/leaderboard/yukon/{day}?league={league}",
    "league all time": "/leaderboard/yukon/{day}?period=all&league={league}",
    "league": "/leagues/{league}",
}


class Club:
    def __init__(self, day):
        self.owner, self.member, self.day = guest("Åse"), guest("Bjørg"), day
        self.league = self.owner.post("/leagues", name="Hytta").json()
        self.member.post("/leagues/join", invite=self.league["invite"])

    def path(self, name):
        return TABLES[name].format(day=self.day, league=self.league["id"])

    def tables(self, name):
        """The page as the owner sees it once the worker has counted, without the list of members."""
        jobs.settle()
        return self.owner.page(self.path(name)).text.partition("<h2>Members")[0]


@pytest.fixture
def club(daily):
    return Club(daily.date)


@pytest.fixture(params=TABLES)
def page(request, club):
    """A page that has been kept since before the member's result, and has been seen with it."""
    assert "Bjørg" not in club.tables(request.param)
    club.member.finish_daily(MOVE, "resign")
    assert "Bjørg" in club.tables(request.param)
    return lambda: club.tables(request.param)


def test_a_rename_shows_at_once(club, page):
    club.member.patch("/me", name="Borghild")
    assert "Borghild" in page()


def test_a_strike_shows_at_once(page):
    results.strike(Result.objects.get(), "Copied")
    assert "Bjørg" not in page()


def test_a_ban_shows_at_once(club, page):
    Player.objects.filter(id=club.member.id).update(is_active=False)
    signals.reclassified.send(Player, player=Player.objects.get(id=club.member.id))
    assert "Bjørg" not in page()


def test_a_deletion_shows_at_once(club, page):
    assert club.member.post("/me/deletion").status_code == 204
    assert "Bjørg" not in page()


def test_a_merge_shows_at_once(club, page):
    account("Cato")
    assert club.member.sign_in("Cato").status_code == 200
    assert "Cato" in page()


def test_a_change_that_nothing_told_of_shows_in_the_end(club, clock):
    club.member.finish_daily(MOVE, "resign")
    club.tables("day")
    Player.objects.filter(id=club.member.id).update(name="Borghild")
    assert "Borghild" not in club.tables("day")
    clock.shift(MAX_AGE + timedelta(seconds=1))
    assert "Borghild" in club.tables("day")


@pytest.mark.parametrize(
    ("name", "count"),
    {"front": 8, "day": 5, "week": 5, "league day": 7, "league all time": 6, "league": 5}.items(),
)
def test_a_kept_page_takes_these_queries_and_only_reads(club, name, count):
    club.member.finish_daily(MOVE, "resign")
    with CaptureQueriesContext(connection) as first:
        club.owner.page(club.path(name))
    assert not [query for query in first if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    with CaptureQueriesContext(connection) as queries:
        club.owner.page(club.path(name))
    assert len(queries) == count


def test_a_stranger_s_front_page_takes_one_query(daily, django_assert_num_queries):
    Visitor().page("/")
    with django_assert_num_queries(1):
        Visitor().page("/")


def test_each_language_has_its_own_rendering(daily):
    assert "No results yet" in Visitor().page("/").text
    assert "No results yet" not in Visitor(accept_language="nb").page("/").text


def test_the_front_page_follows_a_game_from_start_to_rank(club):
    club.member.finish_daily(MOVE, "resign")
    assert "Continue" not in club.owner.page("/").text
    attempt = club.owner.start(daily="yukon")
    assert "Continue" in club.owner.page("/").text
    club.owner.play(attempt, "resign")
    assert "No. 2 of 2" in club.owner.page("/").text
    assert "No. 1 of 2" in club.member.page("/").text


def test_the_front_page_turns_over_at_midnight(club, clock):
    attempt = club.owner.start(daily="yukon")
    club.owner.play(attempt, MOVE)
    clock.move_to(dailies.end_of(club.day) - timedelta(seconds=1))
    make_dailies(club.day + timedelta(days=1))
    assert "Thursday" in club.owner.page("/").text
    clock.shift(timedelta(seconds=2))
    text = club.owner.page("/").text
    assert "Friday" in text
    assert "Finish yesterday" in text
    assert text.count('name="date" value="2027-01-15"') == len(GAMES)
    club.owner.finish_daily(MOVE, "resign")
    assert "2 days in a row" in club.owner.page("/").text


def test_only_the_owner_gets_the_owner_s_buttons(club):
    for text in ('data-ask="ask-remove"', 'data-ask="ask-renew"'):
        assert text in club.owner.page(club.path("league")).text
        assert text not in club.member.page(club.path("league")).text


def test_a_member_below_the_top_of_the_week_sees_their_own_row(club, monkeypatch):
    monkeypatch.setattr("portal.pages.league.LEAGUE_ROWS", 1)
    club.member.finish_daily(MOVE, "resign")
    club.owner.finish_daily("resign")
    assert f'data-player="{club.owner.id}" class="apart"' in club.owner.page(club.path("league")).text
    assert "apart" not in club.member.page(club.path("league")).text


def test_a_member_below_the_top_of_the_day_sees_their_own_row(club, monkeypatch):
    monkeypatch.setattr("portal.pages.league.LEAGUE_ROWS", 1)
    club.member.finish_daily(MOVE, "resign")
    attempt = club.owner.finish_daily("resign")
    own_row = rf'class="apart">\s*<td class="place">2</td>\s*<th [^>]*><a href="/games/{attempt["id"]}"'
    assert re.search(own_row, club.owner.page(club.path("league")).text)
    assert attempt["id"] not in club.member.page(club.path("league")).text


def test_the_last_member_is_warned_that_leaving_deletes_the_league(club):
    assert "deleted for good" not in club.owner.page(club.path("league")).text
    club.member.delete(f"{club.path('league')}/members/{club.member.id}")
    assert "deleted for good" in club.owner.page(club.path("league")).text


def test_one_who_has_turned_watching_off_is_listed_nowhere(club):
    attempt = club.member.start(game="yukon")
    paths = ["/", club.path("league"), f"/api/v1{club.path('league')}", f"/api/v1/tv?follow={club.member.id}"]
    for path in paths:
        assert attempt["id"] in club.owner.page(path).text, path
    club.member.patch("/me", watchable=False)
    for path in paths:
        assert attempt["id"] not in club.owner.page(path).text, path


def test_a_replay_comes_with_every_step(daily):
    replay = Visitor().page("/live/replay").json()
    assert len(replay["steps"]) == len(replay["record"]["moves"]) + 1


def test_the_front_page_gives_each_daily_its_state_and_marks_the_featured_one(club):
    club.owner.finish_daily(*hinted_line())
    club.owner.finish_daily("resign", game="klondike")
    club.owner.start(daily="spider")
    states = re.findall(r'data-state="(\w+)"', club.owner.page("/").text)
    assert states == ["won", "new", "lost", "new", "playing", "new"]
    assert "Featured today" not in Visitor().page("/").text
    featured.mark()
    page = Visitor().page("/").text
    assert re.findall(r'featured" data-daily="(\w+)"', page) == ["yukon"]
    assert page.count('class="primary"') == 1


def test_the_archive_shows_one_game_at_a_time(club, daily, clock):
    club.owner.finish_daily(*hinted_line())
    clock.move_to(daily.closes_at)
    for game, wins in (("yukon", 1), ("pyramid", 0)):
        page = club.owner.page("/practice/archive", game=game).text
        assert re.findall(r'name="daily" value="(\w+)"', page) == [game]
        assert page.count('class="won"') == wins
    assert club.owner.page("/practice/archive", game="chess").status_code == 404
