from datetime import UTC, date, datetime, timedelta
from itertools import groupby

import pytest
from django.utils import timezone

from games.deals import dailies
from games.models import Attempt, Entry
from games.play import jobs
from games.rules.registry import GAMES
from games.rules.shuffle import commitment
from tests.conftest import make_dailies
from tests.support.client import Visitor, guest, refusal
from tests.support.games import SEED, hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()


def test_the_seed_is_published_at_closing_and_matches_the_commitment(daily, clock):
    clock.move_to(daily.closes_at - timedelta(milliseconds=1))
    sealed = Visitor().get("/dailies", date=daily.date).json()["dailies"]
    clock.move_to(daily.closes_at)
    closed = Visitor().get("/dailies", date=daily.date).json()["dailies"]
    assert [each["game"] for each in sealed] == list(GAMES)
    assert sealed[0]["seed"] is None
    assert closed[0]["seed"] == SEED
    assert sealed[0]["commitment"] == commitment(SEED)
    assert sealed[0]["closes_at"] == "2027-01-15T00:00:00Z"


@pytest.mark.parametrize(("change", "hours"), [(date(2027, 3, 28), 23), (date(2027, 10, 31), 25)])
def test_no_day_repeats_or_is_skipped_when_the_clocks_change(clock, change, hours):
    start, days = dailies.end_of(change - timedelta(days=2)), []
    for hour in range(48 + hours):
        clock.move_to(start + timedelta(hours=hour))
        days.append(dailies.today())
    assert [(day, len(list(run))) for day, run in groupby(days)] == [
        (change - timedelta(days=1), 24),
        (change, hours),
        (change + timedelta(days=1), 24),
    ]
    assert dailies.end_of(change) - dailies.end_of(change - timedelta(days=1)) == timedelta(hours=hours)


def test_the_day_is_the_sites_wherever_the_player_is(clock):
    clock.move_to(datetime(2027, 3, 14, 23, 30, tzinfo=UTC))
    for zone in ("America/New_York", "Europe/Oslo", "Asia/Tokyo"):
        with timezone.override(zone):
            assert dailies.today() == date(2027, 3, 15)


def test_a_game_across_midnight_is_ranked_on_the_old_day(daily, clock):
    player = guest()
    clock.move_to(dailies.end_of(daily.date) - timedelta(minutes=1))
    attempt = player.start(daily="yukon")
    clock.shift(timedelta(minutes=2))
    player.play(attempt, *LINE)
    assert player.get(f"/leaderboards/yukon/{daily.date}").json()["me"]["milliseconds"] == 120_000
    make_dailies(dailies.today())
    assert player.post("/attempts", daily="yukon").status_code == 201


def test_a_page_left_open_past_midnight_starts_nothing(daily, clock):
    clock.move_to(dailies.end_of(daily.date))
    assert refusal(guest().post("/attempts", daily="yukon", date=daily.date)) == (409, "day_over")
    assert not Attempt.objects.exists()


def test_closing_ranks_open_attempts_as_they_stand_however_late(daily, clock):
    player = guest()
    attempt = player.finish_daily(*LINE[:40])
    clock.shift(timedelta(days=3))
    assert [jobs.close_deals(), jobs.close_deals()] == [True, False]
    mine = player.get(f"/leaderboards/yukon/{daily.date}").json()["me"]
    assert mine["status"] == "lost"
    assert mine["placed"] == attempt["placed"]
    assert mine["moves"] == 40
    assert player.get(f"/attempts/{attempt['id']}/record").json()["moves"][-1] == "timeout"


def test_a_move_after_closing_does_not_count_even_before_the_worker_comes(daily, clock):
    player = guest()
    attempt = player.start(daily="yukon")
    clock.move_to(daily.closes_at)
    response = player.submit(attempt, *LINE)
    assert refusal(response) == (409, "out_of_date")
    assert response.json()["attempt"]["status"] == "lost"
    assert list(Entry.objects.values_list("text", flat=True)) == ["timeout"]


def test_a_blank_parameter_counts_as_left_out(daily):
    guest().finish_daily(LINE[0], "undo", "resign")
    assert Visitor().get("/dailies", date="").json()["dailies"][0]["date"] == str(daily.date)
    assert len(Visitor().get(f"/leaderboards/yukon/{daily.date}", league="", clean="").json()["entries"]) == 1
    assert "No results yet" not in Visitor().page(f"/leaderboard/yukon/{daily.date}", clean=0).text
