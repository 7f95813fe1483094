"""Whose turn it is. The search is stood in for, as only its misses matter here."""

import logging
import re
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import timedelta

import pytest

from games.contests import dealing_jobs
from games.contests.races import rooms as races
from games.deals import dailies, daily_jobs, finding, grades, pool
from games.deals import spare_jobs as jobs
from games.deals.kinds import Kind
from games.models import Deal, Race
from games.robots.grading import Found
from games.robots.levels import Grade
from games.rules.registry import GAMES, rules_for
from games.solver.picking import Pick
from players.models import Player
from tests.conftest import make_dailies
from tests.support.client import Visitor, guest, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
ORIGINAL = [game for game, rules in GAMES.items() if rules.is_original]
LATER = [game for game in GAMES if game not in ORIGINAL]


class Search:
    def __init__(self):
        self.hard, self.broken, self.tried = set(), set(), []
        self.efforts, self.grades, self.absent_grades = [], [], set()

    def __call__(self, rules, grade, effort, for_a_daily=False):
        self.tried.append(rules.name)
        self.efforts.append(effort)
        self.grades.append(grade)
        if rules.name in self.broken:
            raise ArithmeticError
        if rules.name in self.hard or grade in self.absent_grades:
            return None
        return Found(Pick(f"seed {len(self.tried)}", (), 100), grade, {})


@pytest.fixture
def search(monkeypatch):
    monkeypatch.setattr(daily_jobs, "misses", Counter())
    monkeypatch.setattr(jobs, "spare_misses", Counter())
    monkeypatch.setattr(dealing_jobs, "misses", Counter())
    monkeypatch.setattr(jobs, "demands", defaultdict(jobs.Demand))
    monkeypatch.setattr(finding, "search", stand_in := Search())
    return stand_in


def work(turns):
    for _ in range(turns):
        for step in (daily_jobs.make_dailies, jobs.keep_spares):
            with suppress(ArithmeticError):
                step()


def listed(**query):
    return [daily["game"] for daily in Visitor().get("/dailies", **query).json()["dailies"]]


@pytest.mark.parametrize("trouble", ["hard", "broken"])
@pytest.mark.parametrize("game", [ORIGINAL[0], LATER[0]])
def test_a_game_that_cannot_be_picked_for_starves_no_other(search, monkeypatch, game, trouble):
    monkeypatch.setattr(jobs, "EVERYDAY_SPARES", jobs.URGENT_BELOW + 1)
    monkeypatch.setattr(jobs, "FAIR_SPARES", {Grade.EASY: jobs.EVERYDAY_SPARES})
    monkeypatch.setattr(daily_jobs, "TURNS_AHEAD", 2)
    getattr(search, trouble).add(game)
    work(8 * len(GAMES))
    others = [other for other in GAMES if other != game]
    assert Counter(Deal.objects.filter(kind=Kind.DAILY).values_list("game", flat=True)) == dict.fromkeys(
        others, 2
    )
    for other in others:
        assert pool.spares(rules_for(other)).count() == jobs.EVERYDAY_SPARES, other


def test_a_first_start_touches_no_later_game_before_the_site_is_ready(search):
    while not dailies.are_ready():
        for _ in GAMES:
            jobs.keep_spares()
        daily_jobs.make_dailies()
    assert set(search.tried) == set(ORIGINAL)


def test_todays_dailies_come_before_tomorrows_and_all_but_a_few_spares(search):
    while dailies.awaited(dailies.of_today()):
        assert not Deal.objects.filter(date__gt=dailies.today()).exists()
        for _ in GAMES:
            jobs.keep_spares()
        daily_jobs.make_dailies()
    spares = Counter(Deal.objects.filter(kind=Kind.SPARE).values_list("game", flat=True))
    assert spares == dict.fromkeys(ORIGINAL, jobs.URGENT_BELOW)
    assert Deal.objects.get(featured=True).game == ORIGINAL[0]


def test_dailies_are_picked_days_ahead_once_todays_are_there(search):
    daily_jobs.make_dailies_ahead()
    assert search.tried == []
    for _ in range(2 * len(GAMES)):
        daily_jobs.make_dailies()
        daily_jobs.make_dailies_ahead()
    for _ in GAMES:
        daily_jobs.make_dailies_ahead()
    days = [dailies.today() + timedelta(days=count) for count in range(1 + daily_jobs.DAYS_AHEAD)]
    assert Counter(Deal.objects.values_list("date", "grade")) == {
        (day, grades.wanted_on(day)): len(GAMES) for day in days
    }
    assert [Visitor().get("/dailies", date=day).status_code for day in days] == [200, 404, 404, 404]


@pytest.mark.parametrize(
    ("absent", "offered"),
    [({Grade.HARD}, "medium"), ({Grade.HARD, Grade.MEDIUM}, "easy"), (set(Grade), None)],
)
def test_a_saturday_with_no_hard_deal_gets_the_nearest_under_its_true_name(search, clock, absent, offered):
    clock.shift(timedelta(days=5 - dailies.today().weekday()))
    search.absent_grades = absent
    while not dailies.are_ready():
        daily_jobs.make_dailies()
    assert Visitor().get("/dailies").json()["dailies"][0]["grade"] == offered


def test_the_first_workers_daily_counts(search):
    line = daily_jobs.missing([0])
    first = make_dailies(dailies.today())
    daily_jobs.take_a_turn(line)
    assert list(Deal.objects.order_by("id")) == first


def test_no_daily_is_made_for_a_day_that_has_passed(search):
    make_dailies(dailies.today() - timedelta(days=3), games=ORIGINAL)
    work(2 * len(GAMES))
    assert not Deal.objects.filter(game__in=LATER, date__lt=dailies.today()).exists()
    assert listed(date=dailies.today() - timedelta(days=3)) == ORIGINAL


def test_a_later_game_does_not_hold_the_site_back():
    make_dailies(dailies.today(), games=ORIGINAL)
    assert Visitor().page("/healthz").status_code == 200
    assert listed() == ORIGINAL
    assert refusal(guest().post("/attempts", daily=LATER[0])) == (503, "deal_not_ready")


@pytest.mark.parametrize("game", ORIGINAL)
def test_the_site_waits_for_each_original_game(game):
    make_dailies(dailies.today(), games=[other for other in GAMES if other != game])
    assert Visitor().page("/healthz").status_code == 503
    assert refusal(Visitor().get("/dailies")) == (503, "deal_not_ready")


def test_the_front_page_names_the_daily_that_is_still_being_found():
    *ready, last = GAMES
    make_dailies(dailies.today(), games=ready)
    page = Visitor().page("/").text
    assert re.findall(r'data-daily="(\w+)"', page) == list(GAMES)
    assert re.findall(r'data-awaited="(\w+)"', page) == [last]
    make_dailies(dailies.today(), games=[last])
    assert "data-awaited" not in Visitor().page("/").text


def test_waiting_for_a_daily_is_not_logged_as_an_error(caplog):
    replies = [
        Visitor().page("/healthz"),
        Visitor().get("/dailies"),
        guest().post("/attempts", daily="yukon"),
    ]
    assert [reply.status_code for reply in replies] == [503] * 3
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING] == []


@pytest.mark.parametrize("game", [ORIGINAL[1], LATER[-1]])
def test_a_site_with_one_game_has_one_daily_and_spares_for_all(search, settings, game):
    settings.DAILY_GAMES = [game]
    work(2 * len(GAMES))
    assert set(Deal.objects.filter(kind=Kind.DAILY).values_list("game", flat=True)) == {game}
    assert set(Deal.objects.filter(kind=Kind.SPARE).values_list("game", flat=True)) == set(GAMES)
    assert Visitor().page("/healthz").status_code == 200
    assert Visitor().page("/leaderboard")["Location"].startswith(f"/leaderboard/{game}/")


def test_a_game_that_is_turned_off_is_no_longer_offered(daily, settings):
    settings.DAILY_GAMES = LATER
    assert listed() == LATER
    assert refusal(guest().post("/attempts", daily=daily.game)) == (404, "no_daily")
    for path in ("/", f"/leaderboard/{LATER[0]}/{daily.date}"):
        assert f"/leaderboard/{daily.game}/" not in Visitor().page(path).text, path


def test_a_game_that_is_turned_off_keeps_its_results(daily, settings, clock):
    guest("Åse").finish_daily("resign", game=daily.game)
    settings.DAILY_GAMES = LATER
    clock.move_to(daily.closes_at)
    assert "Åse" in Visitor().page(f"/leaderboard/{daily.game}/{daily.date}").text
    assert daily.game in listed(date=daily.date)


@pytest.fixture
def rules(search, monkeypatch):
    """The one game that spares are kept for, with its dailies made."""
    game = ORIGINAL[0]
    monkeypatch.setattr(jobs, "GAMES", {game: GAMES[game]})
    monkeypatch.setattr(daily_jobs, "is_starting", lambda: False)
    return rules_for(game)


def fill(search):
    tried = None
    while tried != len(search.tried):
        tried = len(search.tried)
        jobs.keep_spares()


def start_a_hundred_races(rules, meanwhile=lambda: None):
    host, rival = Player.objects.create_guest(), Player.objects.create_guest()
    rooms = [races.create(host, rules).id for _ in range(100)]
    meanwhile()
    for room in rooms:
        races.join(room, rival)
        races.start(room, host, countdown=False)
    return Race.objects.filter(started=True).values("deal__seed").distinct().count()


def test_the_spares_of_a_site_at_rest_start_a_hundred_races(search, rules, clock):
    fill(search)
    assert pool.counts_by_grade(rules) == jobs.FAIR_SPARES
    search.grades.clear()
    for _ in range(jobs.SPARES_A_GAME):
        clock.shift(jobs.RESERVE_PAUSE)
        jobs.keep_spares()
    assert pool.spares(rules).count() == jobs.SPARES_A_GAME
    assert search.grades == [None] * (jobs.SPARES_A_GAME - jobs.EVERYDAY_SPARES)  # No robot plays those.
    assert start_a_hundred_races(rules) == 100
    dealt = list(Race.objects.order_by("deal_id").values_list("deal__grade", flat=True))
    assert Counter(dealt) == {Grade.EASY: 8, Grade.MEDIUM: 8, None: 84}


def test_a_quiet_site_replaces_a_fair_spare_with_a_fair_one(search, rules):
    fill(search)
    for _ in range(30):
        assert pool.take(rules, Kind.RACE).grade in (Grade.EASY, Grade.MEDIUM)
        fill(search)
    assert all(pool.counts_by_grade(rules)[grade] == wanted for grade, wanted in jobs.FAIR_SPARES.items())


def test_a_grade_that_is_never_found_is_not_sought_without_pause(search, rules):
    search.absent_grades.add(Grade.MEDIUM)
    fill(search)
    assert search.grades.count(Grade.MEDIUM) == jobs.RARE_AFTER
    assert pool.counts_by_grade(rules)[Grade.HARD] == jobs.FAIR_SPARES[Grade.HARD]


def test_a_grade_that_has_run_out_is_found_on_request(search, rules):
    player = guest()
    assert refusal(player.post("/attempts", game=rules.name, grade="hard")) == (409, "deal_not_ready")
    while jobs.answer_deal_requests():
        pass
    assert player.start(game=rules.name, grade="hard")["grade"] == "hard"


def test_a_hundred_rooms_that_found_no_spare_are_dealt_to_in_haste(search, rules):
    def deal():
        while dealing_jobs.deal_to_waiting_rooms():
            pass

    assert start_a_hundred_races(rules, deal) == 100
    assert search.efforts == [jobs.HASTY] * 100


def test_a_room_with_a_hard_game_holds_up_no_other(search):
    host = Player.objects.create_guest()
    search.hard.add(ORIGINAL[0])
    for game in ORIGINAL[:2]:
        races.create(host, rules_for(game))
    for _ in range(2):
        dealing_jobs.deal_to_waiting_rooms()
    assert Race.objects.get(game=ORIGINAL[1]).deal is not None


@pytest.mark.parametrize(("later", "kept"), [(timedelta(0), 8 + 8), (2 * jobs.DEMAND_LASTS, 8)])
def test_the_pool_grows_by_what_was_taken_of_late(search, rules, monkeypatch, clock, later, kept):
    monkeypatch.setattr(jobs, "SPARES_A_GAME", 8)
    monkeypatch.setattr(jobs, "FAIR_SPARES", {Grade.HARD: 2})
    fill(search)
    while pool.take(rules, Kind.PRACTICE):
        pass
    jobs.keep_spares()
    assert (search.efforts[-1], search.grades[-1]) == (jobs.HASTY, None)
    clock.shift(later)
    fill(search)
    assert pool.spares(rules).count() == kept
    assert search.efforts[-1] == jobs.QUICK


def test_only_a_few_requests_wait_for_a_deal_at_once(rules, settings, monkeypatch):
    settings.DEAL_PATIENCE, naps = 60, []

    def nap(seconds):
        naps.append(seconds)
        assert len(naps) <= 2
        pool.wait(rules)  # Another request comes meanwhile.
        Deal.of(rules, "found", Kind.SPARE).save()

    monkeypatch.setattr(pool, "nap", nap)
    pool.wait(rules)
    assert len(naps) == 2
