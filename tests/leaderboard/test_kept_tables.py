"""What is kept of tables over time, against a plain count of the results after every kind of change."""

import math
import random
from collections import defaultdict
from datetime import date, timedelta
from importlib import import_module
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.deals import dailies
from games.models import Attempt, Entry
from games.play import merge
from games.play.start import begin
from games.play.verification import attempts_verified
from leaderboard import jobs
from leaderboard.daily import results
from leaderboard.leagues import membership
from leaderboard.models import Board, DayPoints, Rating, Result, Total, WeekWin
from leaderboard.periods import league_sums, upkeep
from leaderboard.periods.points import KINDS, Period
from leaderboard.periods.tables import PeriodTable
from players import departures
from players.models import Departure, Player
from tests.conftest import make_dailies
from tests.support.client import PASSWORD, Visitor, account

pytestmark = pytest.mark.django_db
GAME = "yukon"
DAYS = [date(2026, 12, 27) + timedelta(days=n) for n in range(19)]  # The last is the clock's today.
WEEK = Period.around("week", date(2027, 1, 4))


def settle():
    while jobs.settle():
        pass


def play(player, daily, seconds, clean=True):
    attempt = begin(daily, player, ranked=True)
    attempt.ended = attempt.verified = True
    attempt.milliseconds, attempt.is_clean = 1000 * seconds, clean
    attempt.save()
    attempts_verified.send(Attempt, attempts=[attempt], logs=defaultdict(list))


class History:
    """Five players, of whom the first is the best, and a league of the first four."""

    def __init__(self):
        dice = random.Random(3)
        self.dailies = [make_dailies(day, games=[GAME])[0] for day in DAYS]
        self.players = [Player.objects.create_guest() for _ in range(5)]
        self.league = membership.create(self.players[1], "Hytta")
        for player in self.players[:4]:
            membership.join(player, self.league.invite)
        self.league.memberships.update(joined_on=DAYS[0])
        for daily in self.dailies:
            play(self.players[0], daily, 1)
            for player in dice.sample(self.players[1:], 3):
                play(player, daily, dice.randrange(2, 5), dice.random() < 0.7)
        self.newcomer = Player.objects.create_guest()
        membership.join(self.newcomer, self.league.invite)
        settle()

    def tables(self, league):
        periods = {Period.around(kind, day) for kind in KINDS for day in DAYS}
        return [PeriodTable(GAME, period, clean, league) for period in periods for clean in (False, True)]

    def strike(self, player):
        for result in player.results.filter(deal__date__range=WEEK[1:]):
            results.strike(result, "Copied")


@pytest.fixture
def history(clock):
    return History()


def counted(table):
    rows = Result.objects.filter(board=Board.PEOPLE, deal__date__range=table.period[1:])
    rows = rows.filter(is_clean=True) if table.clean else rows
    rows = rows.filter(player__memberships__league=table.league) if table.league else rows
    fields, earned = defaultdict(dict), defaultdict(list)
    for row in rows:
        fields[row.deal_id][row.player_id] = row.score, row.milliseconds
    for field in fields.values():
        for player_id, own in field.items():
            earned[player_id].append(
                math.ceil(100 * sum(each >= own for each in field.values()) / len(field))
            )
    best = 5 if table.period.kind == "week" else None
    return {id_: (sum(sorted(each, reverse=True)[:best]), len(each)) for id_, each in earned.items()}


def assert_right(tables):
    for table in tables:
        shown = {place.player.id: (place.points, place.days) for place in table.places(None).page}
        assert shown == counted(table), table


CHANGES = {
    "a result today": lambda h: play(h.newcomer, h.dailies[-1], 0),
    "a result yesterday": lambda h: play(h.newcomer, h.dailies[-2], 0),
    "a late verdict": lambda h: play(h.newcomer, h.dailies[3], 0),
    "a join": lambda h: membership.join(h.players[4], h.league.invite),
    "a leave": lambda h: membership.remove(h.league.id, h.players[0].id),
    "a strike": lambda h: h.strike(h.players[0]),
    "a deletion": lambda h: departures.delete(h.players[0]),
    "a merge into a member": lambda h: departures.absorb(h.players[4], h.players[2]),
    "a merge into an outsider": lambda h: departures.absorb(h.players[2], h.players[4]),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_leagues_tables_are_right_at_once_and_the_sites_after_a_count(history, monkeypatch, change):
    monkeypatch.setattr(merge, "ATTEMPTS", 4)
    monkeypatch.setattr(upkeep, "PLAYERS", 2)
    for table in history.tables(history.league):
        table.places(None)
    CHANGES[change](history)
    assert_right(history.tables(history.league))
    settle()
    assert_right(history.tables(None))


def test_a_league_reads_only_the_days_that_it_has_not_kept(history, monkeypatch, clock):
    table, asked, read = (
        PeriodTable(GAME, Period.around("all", DAYS[0]), league=history.league),
        [],
        league_sums.daily_points,
    )
    table.places(None)
    clock.shift(timedelta(days=1))
    monkeypatch.setattr(
        league_sums, "daily_points", lambda *args, **more: asked.append(args[1]) or read(*args, **more)
    )
    assert_right([table])
    assert min(asked) == DAYS[-2]


def test_a_result_that_moves_nobody_else_is_written_for_its_player_alone(history, monkeypatch):
    [daily] = make_dailies(dailies.today() + timedelta(days=1), games=[GAME])
    play(history.players[0], daily, 1)
    settle()
    written = []
    monkeypatch.setattr(upkeep, "_store_totals", written.extend)
    play(history.newcomer, daily, 9)
    settle()
    assert [player_id for _, player_id in written] == [history.newcomer.id] * 6


def test_a_count_that_is_cut_short_adds_nothing_twice(history, monkeypatch):
    monkeypatch.setattr(upkeep, "PLAYERS", 1)
    play(history.newcomer, history.dailies[-1], 0)
    store, calls = upkeep._store_totals, []

    def store_once(totals):
        store(totals)
        calls.append(totals)
        if calls[1:]:
            raise ArithmeticError

    with patch.object(upkeep, "_store_totals", store_once), pytest.raises(ArithmeticError):
        settle()
    settle()
    assert_right(history.tables(None))


def test_a_recount_mends_what_is_stored(history):
    Total.objects.update(points=1)
    DayPoints.objects.filter(player=history.players[1]).update(points=7)
    call_command("recount")
    assert_right(history.tables(None))


def test_the_upgrade_fills_in_the_points_that_a_count_gives(history):
    rows = DayPoints.objects.values_list("deal", "player", "points", "clean_points")
    before = set(rows.all())
    DayPoints.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute(import_module("leaderboard.migrations.0004_fill_kept_tables").FILL_DAY_POINTS)
    assert set(rows.all()) == before


def test_a_deletion_leaves_the_ratings_of_others(history):
    others = Rating.objects.exclude(player=history.players[0].id).values_list("id", "mu")
    before = set(others.all())
    departures.delete(history.players[0])
    settle()
    assert set(Rating.objects.values_list("id", "mu")) == before


def winners():
    return set(WeekWin.objects.filter(week=WEEK.first).values_list("player", flat=True))


@pytest.mark.parametrize(
    "later",
    [
        lambda h: departures.delete(h.players[4]),
        lambda h: departures.delete(h.players[2]),
        lambda h: h.strike(h.players[4]),
        lambda h: h.strike(h.players[2]),
        lambda h: call_command("recount"),
    ],
    ids=[
        "an outsider's deletion",
        "a member's deletion",
        "an outsider's strike",
        "a loser's strike",
        "a recount",
    ],
)
def test_a_winner_who_has_left_keeps_the_week(history, later):
    membership.remove(history.league.id, history.players[0].id)
    later(history)
    settle()
    assert winners() == {history.players[0].id}


def test_nobody_inherits_the_week_of_a_deleted_winner(history):
    departures.delete(history.players[0])
    call_command("recount")
    assert winners() == set()


def test_a_struck_winner_loses_the_week(history):
    history.strike(history.players[0])
    settle()
    sums = counted(PeriodTable(GAME, WEEK, league=history.league))
    assert winners() == {max(sums, key=sums.get)}


def crash_midway():
    return patch.object(departures.signals.unlisting, "send", side_effect=ArithmeticError)


def test_a_deletion_that_is_cut_short_has_closed_the_account_and_is_finished_later(daily):
    leaver = account("Åse")
    leaver.finish_daily("resign")
    settle()
    with crash_midway(), pytest.raises(ArithmeticError):
        departures.delete(Player.objects.get())
    assert leaver.get("/me").status_code == 401
    assert Visitor(Authorization=f"Bearer {leaver.token}").get("/me").status_code == 401
    assert Visitor().sign_in("Åse", PASSWORD).status_code == 403
    assert Visitor().get(f"/players/{leaver.id}").status_code == 404
    successor = account("Åse")
    while departures.finish_one():
        pass
    assert Player.objects.get().id == successor.id
    for model in (Attempt, Entry, Result, Total, DayPoints, Departure):
        assert not model.objects.exists(), model


def test_a_merge_that_is_cut_short_is_finished_later(history):
    guest, heir = history.players[0], history.newcomer
    with crash_midway(), pytest.raises(ArithmeticError):
        departures.absorb(guest, heir)
    assert departures.finish_one()
    assert heir.results.count() == len(DAYS)
    assert winners() == {heir.id}
    assert not Player.objects.filter(id=guest.id).exists()


def test_a_deletion_takes_a_few_games_at_a_time(history, monkeypatch):
    monkeypatch.setattr(merge, "ATTEMPTS", 5)
    with CaptureQueriesContext(connection) as queries:
        departures.delete(history.players[0])
    deletions = [query for query in queries if query["sql"].startswith('DELETE FROM "games_attempt"')]
    assert len(deletions) == math.ceil(len(DAYS) / 5)


def test_a_long_deletion_leaves_the_games_to_the_worker_but_no_place_in_a_table(history, monkeypatch):
    monkeypatch.setattr(merge, "ATTEMPTS", 1)
    leaver = history.players[0]
    departures.delete(leaver)
    assert leaver.attempts.count() == len(DAYS) - departures.SLICES_IN_A_REQUEST
    for model in (Result, Total, Rating, WeekWin):
        assert not model.objects.filter(player=leaver).exists(), model
    assert departures.finish_one()
    assert not Player.objects.filter(id=leaver.id).exists()
