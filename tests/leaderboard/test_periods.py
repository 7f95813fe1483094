"""Thirty days across the spring clock change, against a plain recount."""

import math
import random
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.management import call_command

from games.deals import dailies
from games.play import jobs as game_jobs
from leaderboard import jobs
from leaderboard.daily import results
from leaderboard.models import Rating, Result
from leaderboard.periods import ratings
from tests.conftest import make_dailies
from tests.support.client import Visitor, guest
from tests.support.games import hinted_line

pytestmark = pytest.mark.django_db
DAYS = [date(2027, 3, 10) + timedelta(days=n) for n in range(30)]
LINE = hinted_line()


def settle():
    game_jobs.close_deals()
    while jobs.settle():
        pass


def recount(played, days, counted=None, among=lambda player, order: True):
    earned = defaultdict(list)
    for day in days:
        field = {player: order for player, order in played[day].items() if among(player, order)}
        for player, order in field.items():
            beaten_or_equal = sum(other >= order for other in field.values())
            earned[player].append(math.ceil(100 * beaten_or_equal / len(field)))
    points = {player: sum(sorted(each)[::-1][:counted]) for player, each in earned.items()}
    return {
        player: (1 + sum(other > own for other in points.values()), own) for player, own in points.items()
    }


def all_ratings():
    return sorted(Rating.objects.values_list("player", "date", "mu", "sigma"))


def test_weeks_of_play_give_the_streaks_points_and_ranks_of_a_plain_recount(clock):
    dice, played = random.Random(5), defaultdict(dict)
    clock.move_to(datetime(2027, 3, 10, tzinfo=UTC))
    players = [guest() for _ in range(6)]
    league = players[0].post("/leagues", name="Hytta").json()
    for member in players[1:3]:
        member.post("/leagues/join", invite=league["invite"])
    for day in DAYS:
        make_dailies(day)
        for skill, player in enumerate(players):
            if dice.random() < 0.8:
                edge = dice.choice(
                    [dailies.end_of(day - timedelta(days=1)), dailies.end_of(day) - timedelta(seconds=9)]
                )
                clock.move_to(edge)
                attempt = player.start(daily="yukon")
                clock.shift(timedelta(seconds=dice.choice([1, 30])))
                log = [
                    *dice.choice([[], ["hint"]]),
                    *LINE[: dice.choice([0, 2, 2, 17 * skill])],
                    *dice.choice([[], ["resign"]]),
                ]
                end = player.play(attempt, *log)
                played[day][player.id] = (
                    -end["placed"],
                    end["hidden"],
                    not end["clean"],
                    end["moves"],
                    end["milliseconds"],
                )
        clock.move_to(dailies.end_of(day) + dailies.GRACE)
        settle()

    def table(day, period, **query):
        entries = players[0].get(f"/leaderboards/yukon/{day}/{period}", **query).json()["entries"]
        return {entry["player"]["id"]: (entry["rank"], entry["points"]) for entry in entries}

    members = {player.id for player in players[:3]}
    filters = [
        ({}, lambda *_: True),
        ({"clean": True}, lambda _, order: not order[2]),
        ({"league": league["id"]}, lambda player, _: player in members),
    ]
    for query, among in filters:
        for day in DAYS[::4]:
            week = [other for other in DAYS if other.isocalendar().week == day.isocalendar().week]
            assert table(day, "week", **query) == recount(played, week, 5, among)
            assert table(day, "month", **query) == recount(
                played, [d for d in DAYS if d.month == day.month], None, among
            )
        assert table(DAYS[0], "all", **query) == recount(played, DAYS, None, among)

    for player in players:
        moved = "".join("x" if played[day].get(player.id, [0] * 5)[4] else " " for day in DAYS)
        profile = player.get(f"/players/{player.id}").json()
        assert profile["streak"] == len(moved.split(" ")[-1])
        assert profile["best_streak"] == max(map(len, moved.split()))

    players[-1].post("/leagues/join", invite=league["invite"])  # The best of them, but too late for history.
    winners = players[0].get(f"/leagues/{league['id']}").json()["winners"]
    assert [winner["week"] for winner in winners] == ["2027-03-29", "2027-03-22", "2027-03-15", "2027-03-08"]
    best = {
        player for player, (rank, _) in recount(played, DAYS[12:19], 5, filters[2][1]).items() if rank == 1
    }
    assert {player["id"] for player in winners[1]["players"]} == best

    before = all_ratings()
    assert len(before) == sum(len(field) for field in played.values() if len(field) > 1)
    latest = [Rating.objects.filter(player=player.id).latest("date").shown for player in players]
    assert latest[-1] > 1500 > latest[0]
    call_command("recount")
    assert all_ratings() == before

    struck = Result.objects.filter(deal__date=DAYS[9]).first()
    results.strike(struck, "Copied")
    settle()
    del played[DAYS[9]][struck.player_id]
    assert table(DAYS[0], "all") == recount(played, DAYS)
    changed = {day for _, day, _, _ in set(all_ratings()) ^ set(before)}
    assert min(changed) == DAYS[9]
    assert max(changed) == DAYS[-1]


def test_a_large_field_is_rated_in_batches_and_in_its_order(daily, clock, monkeypatch):
    monkeypatch.setattr(ratings, "ROWS", 4)
    players = [guest() for _ in range(14)]
    for player in players:
        attempt = player.start(daily="yukon")
        clock.shift(timedelta(seconds=1 + players.index(player)))
        player.play(attempt, LINE[0], "resign")
    settle()
    assert not Rating.objects.exists()
    clock.move_to(daily.closes_at)
    settle()
    shown = [Rating.objects.get(player=player.id).shown for player in players]
    assert shown == sorted(set(shown), reverse=True)
    assert f"{shown[0]}?" in Visitor().page(f"/players/{players[0].id}").text


def test_any_game_keeps_a_streak_and_a_hint_alone_does_not(clock):
    player = guest()
    for game, entry in [
        ("yukon", LINE[0]),
        ("orkenvandring", hinted_line("orkenvandring")[0]),
        ("yukon", "hint"),
    ]:
        clock.shift(timedelta(days=1))
        make_dailies(dailies.today())
        player.finish_daily(entry, game=game)
    for streak in (2, 0):
        profile = player.get(f"/players/{player.id}").json()
        assert profile["streak"] == streak
        assert profile["best_streak"] == 2
        clock.shift(timedelta(days=1))
