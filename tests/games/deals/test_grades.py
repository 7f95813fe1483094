"""Fair deals: finding them, dealing them, and what is shown of the robots' games."""

import io
import re
from collections import Counter
from datetime import timedelta
from itertools import count

import pytest
from django.core.management import CommandError, call_command

from games.deals import dailies, daily_jobs, finding
from games.deals.kinds import Kind
from games.models import Attempt, Deal, RobotGame
from games.robots.grading import Found, Sieve
from games.robots.levels import Grade, Level
from games.robots.playing import autoplay
from games.rules.game import replay
from games.rules.registry import GAMES, rules_for
from games.solver.picking import Pick
from leaderboard.models import Result, Suspicion
from portal import retention
from tests.support.client import Visitor, guest, refusal
from tests.support.games import SEED, hinted_line

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
CHEAPEST = "pyramid"
YUKON, LINE = rules_for("yukon"), tuple(hinted_line())
# Only master wins, and club gets further than novice.
HARD = Found(
    Pick(SEED, LINE, len(LINE)), Grade.HARD, dict(zip(Level, (LINE[:20], LINE[:-9], LINE), strict=True))
)


@pytest.fixture
def seeds(monkeypatch):
    """The same ones on every run."""
    numbers = count()
    sieves = {game: Sieve(rules_for(game), lambda: f"test-{next(numbers)}") for game in GAMES}
    monkeypatch.setattr(finding, "_shared_sieve", sieves.get)
    monkeypatch.setattr(daily_jobs, "misses", Counter())
    monkeypatch.setattr(daily_jobs, "THOROUGH", 50)
    monkeypatch.setattr(daily_jobs, "QUICK", 50)


@pytest.fixture
def hard_daily(clock):
    today = dailies.today()
    finding.store(YUKON, HARD, Kind.DAILY, date=today, closes_at=dailies.closing_of(today))
    return Deal.objects.get()


@pytest.mark.usefixtures("seeds")
def test_a_week_of_dailies_follows_the_weeks_grades_and_is_won_by_autoplay(clock, settings):
    settings.DAILY_GAMES = [CHEAPEST]
    clock.shift(timedelta(days=6 - dailies.today().weekday()))
    sunday = dailies.today()
    for _ in range(7):
        while daily_jobs.missing([1]):
            daily_jobs.take_a_turn(daily_jobs.missing([1]))
        clock.shift(timedelta(days=1))
    week = Deal.objects.filter(date__gt=sunday).order_by("date")
    assert [daily.grade for daily in week] == ["easy"] * 3 + ["medium", "medium", "hard", "medium"]
    assert len({daily.seed for daily in week}) == 7
    for daily in week:
        logs = {level: [entry for entry, _ in autoplay(daily.dealt(), level)] for level in Level}
        assert {game.level: game.log.split() for game in daily.robot_games.all()} == logs
        novice, club, master = (replay(daily.dealt(), log).is_won for log in logs.values())
        assert master
        assert daily.grade == ("easy" if novice else "medium" if club else "hard")


@pytest.mark.usefixtures("seeds")
def test_each_daily_is_fair_and_has_a_winning_line_and_tomorrows_is_kept_back():
    assert refusal(guest().post("/attempts", daily="yukon")) == (503, "deal_not_ready")
    assert "data-awaited" in Visitor().page("/").text
    assert Visitor().page("/healthz").status_code == 503
    while dailies.awaited(dailies.of_today()):
        daily_jobs.make_dailies()
    for daily in Deal.objects.all():
        won = replay(daily.dealt(), daily.line.split())
        assert won.is_won
        assert won.redeals == 0 or "redeals" not in won.rules.figures
        assert won.moves == daily.par
        assert replay(daily.dealt(), daily.robot_games.get(level=Level.MASTER).log.split()).is_won
    listed = Visitor().get("/dailies").json()["dailies"]
    assert [(each["par"] > 0, each["line"]) for each in listed] == [(True, None)] * len(GAMES)
    assert {each["grade"] for each in listed} <= set(Grade)
    tomorrow = dailies.today() + timedelta(days=1)
    finding.store(YUKON, HARD, Kind.DAILY, date=tomorrow, closes_at=dailies.closing_of(tomorrow))
    assert Visitor().get("/dailies", date=tomorrow).status_code == 404
    assert Visitor().page(f"/audit/yukon/{tomorrow}/robots/master").status_code == 404
    assert Visitor().page(f"/audit/yukon/{dailies.today()}/solution").status_code == 403
    assert guest().post("/attempts", daily="yukon", date=tomorrow, practice=True).status_code == 404


def test_a_daily_from_before_grades_has_none(daily):
    assert {each["grade"] for each in Visitor().get("/dailies").json()["dailies"]} == {None}
    player = guest()
    attempt = player.finish_daily("resign")
    assert 'id="robots"' not in player.page(f"/games/{attempt['id']}/result").text


@pytest.mark.usefixtures("hard_daily")
def test_the_grade_is_shown_before_the_start():
    assert re.search(r'data-state="new">\s*Hard\s*<', Visitor().page("/").text)


def test_practice_takes_a_spare_of_its_grade_and_then_shares_it_but_never_with_a_race():
    finding.store(YUKON, HARD._replace(grade=Grade.EASY, pick=HARD.pick._replace(seed="other")), Kind.SPARE)
    finding.store(YUKON, HARD, Kind.SPARE)
    first, second = guest(), guest()
    attempts = [player.start(game="yukon", grade="hard") for player in (first, second)]
    assert [(each["grade"], each["ranked"], "seed" in each) for each in attempts] == [
        ("hard", False, False)
    ] * 2
    assert attempts[0]["piles"] == attempts[1]["piles"]
    assert refusal(first.post("/attempts", game="yukon", grade="hard")) == (409, "deal_not_ready")
    assert [first.post("/races", game="yukon").json()["grade"] for _ in range(2)] == ["easy", None]


@pytest.mark.usefixtures("hard_daily")
def test_practice_is_never_given_a_sealed_deal():
    finding.store(YUKON, HARD, Kind.RACE)
    assert refusal(guest().post("/attempts", game="yukon", grade="hard")) == (409, "deal_not_ready")


@pytest.mark.parametrize(
    "body",
    [
        {"game": "yukon", "grade": "fiendish"},
        {"game": "yukon", "grade": "easy", "seed": "jul"},
        {"game": "klondike", "grade": "easy", "options": {"draw": 3}},
        {"daily": "yukon", "grade": "easy"},
    ],
)
def test_a_grade_goes_only_with_a_game_and_its_default_options(body):
    assert refusal(guest().post("/attempts", **body)) == (422, "invalid_request")


@pytest.mark.usefixtures("hard_daily")
@pytest.mark.parametrize(
    ("log", "verdict"),
    [
        (("resign",), "Novice, Club and Master did better."),
        ((*LINE[:-20], "resign"), "You beat Novice."),
        (("hint", *LINE), "You beat Novice and Club."),
        (LINE, "You beat Novice and Club. You tied with Master."),
    ],
    ids=["none", "one", "two", "a tie"],
)
def test_a_result_says_which_robots_it_beat(log, verdict):
    player = guest()
    attempt = player.finish_daily(*log)
    summary = re.search(
        r'id="robots".*?<p>(.*?)<', player.page(f"/games/{attempt['id']}/result").text, re.DOTALL
    )
    assert summary[1].strip() == verdict
    assert len(player.get(f"/leaderboards/yukon/{dailies.today()}").json()["entries"]) == 1


def test_the_robots_results_wait_for_ones_own_and_their_games_for_the_close(hard_daily, clock):
    player, finished, playing = guest(), guest(), guest()
    result = f"/games/{player.finish_daily(*LINE)['id']}/result"
    finished.finish_daily("resign")
    playing.start(daily="yukon")
    people, watch = (player, finished, playing, Visitor()), f"/audit/yukon/{hard_daily.date}/robots/club"
    assert ["Novice" in each.page(result).text for each in people] == [True, True, False, False]
    assert "This game beat Novice and Club." in finished.page(result).text
    assert {each.page(watch).status_code for each in people} == {403}
    assert watch not in player.page(result).text
    clock.move_to(hard_daily.closes_at)
    for path in (result, f"/leaderboard/yukon/{hard_daily.date}"):
        assert watch in Visitor().page(path).text
    page = Visitor().page(watch)
    assert page.context["record"]["moves"] == [*HARD.logs[Level.CLUB], "resign"]
    assert '<span class="badge">robot</span>' in page.text
    assert Visitor().page(watch.replace("club", "nobody")).status_code == 404


@pytest.mark.usefixtures("hard_daily")
def test_a_game_that_repeats_a_robots_is_flagged():
    logs = LINE, (*LINE[:-9], "resign"), (*LINE[:-8], "resign")
    results = [Result.objects.get(attempt=guest().finish_daily(*log)["id"]) for log in logs]
    assert [result.suspicion == Suspicion.COPY for result in results] == [True, True, False]


@pytest.mark.parametrize(
    ("level", "log", "fault"),
    [(Level.NOVICE, LINE, "do not make it hard"), (Level.CLUB, ("redeal",), "does not replay")],
    ids=["a wrong grade", "an illegal log"],
)
def test_reverify_holds_a_grade_to_the_robots_games(hard_daily, level, log, fault):
    call_command("reverify", stdout=io.StringIO())
    RobotGame.objects.filter(level=level).update(log=" ".join(log))
    with pytest.raises(CommandError):
        call_command("reverify", stdout=(output := io.StringIO()))
    assert re.fullmatch(rf"deal {hard_daily.id}: .*{fault}\n", output.getvalue())


def test_the_robots_games_are_cleared_away_with_an_abandoned_deal(clock):
    finding.store(YUKON, HARD, Kind.SPARE)
    guest().start(game="yukon", grade="hard")
    clock.shift(retention.ABANDONED + timedelta(days=1))
    while retention.clear_some():
        pass
    assert [model.objects.count() for model in (Attempt, Deal, RobotGame)] == [0, 0, 0]
