"""The day's table by fastest win, the list by rating, and the search for a player."""

import re
from datetime import timedelta

import pytest

from leaderboard.daily.fastest import FastestFirst
from leaderboard.daily.standings import PAGE_SIZE, Table
from leaderboard.models import POINTS_A_UNIT, RatedDaily, Rating
from players import rates, signals
from players.models import Player
from tests.support.client import Visitor, guest, refusal
from tests.support.games import hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()


@pytest.fixture
def field(daily, clock):
    """By rank: two who tie, slow, quick (who had a hint), and two who lost."""
    games = {
        "slow": (9, LINE),
        "twin": (5, LINE),
        "twin too": (5, LINE),
        "quick": (2, ["hint", *LINE]),
        "near": (3, [*LINE[:-1], "resign"]),
        "far": (1, ["resign"]),
    }
    players = {name: guest(name) for name in games}
    for name, (seconds, log) in games.items():
        attempt = players[name].start(daily="yukon")
        clock.shift(seconds)
        players[name].play(attempt, *log)
    return players


def test_the_fastest_wins_come_first_with_their_own_ranks_on_pages_of_any_size(daily, field):
    whole = FastestFirst(daily).page().standings
    assert [(each.rank, each.result.milliseconds) for each in whole[:4]] == [
        *((4, 2000), (1, 5000), (1, 5000), (3, 9000))
    ]
    assert whole[4:] == Table(daily).page().standings[4:]
    for size in range(1, 7):
        pages = [FastestFirst(daily).page(size=size)]
        while cursor := pages[-1].next_cursor:
            pages.append(FastestFirst(daily).page(cursor, size))
        assert [each for page in pages for each in page.standings] == whole
        assert pages[-1].standings


def test_the_fastest_order_keeps_to_the_filters(daily, field):
    me, path = field["slow"], f"/leaderboards/yukon/{daily.date}"
    league = me.post("/leagues", name="Hytta").json()
    field["quick"].post("/leagues/join", invite=league["invite"])

    def ranks(**filters):
        return [entry["rank"] for entry in me.get(path, order="fastest", **filters).json()["entries"]]

    assert ranks(clean="true") == [1, 1, 3, 4, 5]
    assert ranks(league=league["id"]) == [2, 1]
    page = me.page(f"/leaderboard/yukon/{daily.date}", order="fastest", league=league["id"]).text
    assert re.findall(r'class="place">(\d+)', page) == ["2", "1"]
    for wrong in ({"order": "slowest"}, {"order": "fastest", "after": "x"}):
        assert refusal(me.get(path, **wrong)) == (422, "invalid_request")


def rate(player_id, day, rating, deviation=60):
    mu, sigma = rating / POINTS_A_UNIT, deviation / POINTS_A_UNIT
    Rating.objects.create(player_id=player_id, game="yukon", date=day, mu=mu, sigma=sigma)


def rating_rows(viewer, daily, **query):
    page = viewer.page(f"/leaderboard/yukon/{daily.date}", period="rating", **query).text
    return re.findall(r'(?s)class="place">(\d+).*?<bdi>(.*?)</bdi>.*?(\d{4}\??)\s*<', page)


def test_the_list_has_each_ones_latest_rating_and_the_unsettled_last(daily):
    me, before = guest("Me"), daily.date - timedelta(days=1)
    rate(me.id, before, 1900)
    rate(me.id, daily.date, 1600)
    rate(guest("Away").id, before, 1700)
    rate(guest("Lucky").id, daily.date, 2000, deviation=200)
    rate(guest("Robo", bot=True).id, daily.date, 2100)
    rate(Player.objects.create_guest("Banned", is_active=False).id, daily.date, 2200)
    assert rating_rows(me, daily) == [("1", "Away", "1700"), ("2", "Me", "1600"), ("3", "Lucky", "2000?")]
    league = me.post("/leagues", name="Hytta").json()
    assert rating_rows(me, daily, league=league["id"]) == [("1", "Me", "1600")]
    away = Player.objects.get(name="Away")
    away.is_active = False
    away.save()
    signals.reclassified.send(Player, player=away)
    assert [row[1] for row in rating_rows(me, daily)] == ["Me", "Lucky"]


def test_ones_own_rating_is_shown_below_the_page_as_soon_as_it_is_made(daily):
    me = guest("Me")
    for number in range(PAGE_SIZE + 1):
        rate(Player.objects.create_guest(f"Rival {number}").id, daily.date, 1700)
    assert len(rating_rows(me, daily)) == PAGE_SIZE
    rate(me.id, daily.date, 1600)
    RatedDaily.objects.create(deal=daily)
    assert rating_rows(me, daily)[PAGE_SIZE:] == [("52", "Me", "1600")]
    assert [row[0] for row in rating_rows(me, daily, start=PAGE_SIZE)] == ["1", "52"]


def found(typed):
    page = Visitor().page("/leaderboard/players", name=typed)
    assert page.status_code == 200
    return re.findall(r"<bdi>(.*?)</bdi>", page.text)


def test_a_search_folds_names_and_leaves_out_the_banned_and_the_deleted():
    for name in ("Mor Åse", "Åsen", "Åse", "O'Hara", "100%"):
        Player.objects.create_guest(name)
    Player.objects.create_guest("Åse Banned", is_active=False)
    guest("Åse Gone").post("/me/deletion")
    assert found(" A\u030aSE ") == ["Åse", "Åsen", "Mor Åse"]
    assert found("o\u2019h") == ["O&#x27;Hara"]
    assert found("%") == ["100%"]
    for typed in ("", "_", "\x07", "\u200b", "x" * 5000):
        assert found(typed) == []


def test_what_was_typed_stays_text():
    assert "<img x" not in Visitor().page("/leaderboard/players", name='"><img x>').text


def test_a_search_is_bounded_and_limited(settings, monkeypatch, clock):
    for number in range(25):
        Player.objects.create_guest(f"Per {number}")
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rates, "SEARCHES", rates.SEARCHES._replace(most=1))
    assert len(found("per")) == 20
    assert Visitor().page("/leaderboard/players", name="per").status_code == 429
