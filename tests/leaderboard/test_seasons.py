import json
import math
import random
from collections import Counter, defaultdict
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command

from games.deals import dailies
from games.models import Attempt, Deal
from games.rules.game import legal_moves
from leaderboard.daily import results
from leaderboard.models import Result, Season, SeasonPlace
from leaderboard.seasons import crowning
from players import departures
from players.models import Player
from tests.support.client import account, guest, refusal
from tests.support.games import dealt
from tests.support.leagues import Office, settle

pytestmark = pytest.mark.django_db
GAMES = ["yukon", "klondike"]


@pytest.fixture
def office(daily, clock):
    """On Thursday 14 January 2027."""
    return Office(clock, "Åse", "Per", "Kari", games=GAMES)


def test_a_season_across_a_months_end_crowns_the_winner_of_a_plain_recount(office, clock):
    season = office.season("2027-01-27", "2027-02-07", weekdays=[1, 2, 3, 4, 5], best_days=3)
    assert office.read(season)["status"] == "waiting"
    dice, earned, firsts = random.Random(5), defaultdict(list), Counter()
    for day in (date(2027, 1, 26) + timedelta(days=n) for n in range(11)):
        office.go_to(day)
        points = Counter()
        for game in [*GAMES, "spider"]:
            times = {name: dice.randrange(1, 4) for name in office.people if dice.random() < 0.7}
            office.play(game, **times)
            for name, seconds in times.items() if game in GAMES else ():
                points[name] += math.ceil(100 * sum(each >= seconds for each in times.values()) / len(times))
        for name in points if day >= date(2027, 1, 27) and day.isoweekday() <= 5 else ():
            earned[name].append(points[name])
            firsts[name] += points[name] == max(points.values())
        totals = {name: (sum(sorted(each)[-3:]), firsts[name]) for name, each in earned.items()}
        wanted = {
            name: (1 + sum(other > total for other in totals.values()), total[0], len(earned[name]))
            for name, total in totals.items()
        }
        assert office.table(season) == wanted
    clock.move_to(dailies.closing_of(day) - timedelta(seconds=1))  # Friday's is the last that counts.
    settle()
    assert (office.read(season)["status"], office.winners(season)) == ("running", [])
    clock.shift(1)
    assert (office.read(season)["status"], office.table(season)) == ("finished", wanted)
    assert office.winners(season) == [max(totals, key=totals.get)]
    call_command("reverify")


def test_more_days_in_first_place_break_a_tie(office):
    season = office.season("2027-01-14", "2027-01-16", best_days=1)
    for times in ({"Åse": 1, "Per": 2}, {"Åse": 2, "Per": 1}, {"Åse": 2, "Per": 1}):
        office.play(**times)
        office.next_day()
    assert office.table(season) == {"Per": (1, 100, 3), "Åse": (2, 100, 3)}


def test_a_full_tie_shares_the_win(office):
    season = office.season()
    office.play(Åse=1, Per=1, Kari=2)
    office.next_day()
    assert office.winners(season) == ["Per", "Åse"]


def test_a_league_of_the_featured_game_counts_that_alone(office, daily):
    Deal.objects.filter(id=daily.id).update(featured=True)
    season = office.season(games=["featured"])
    office.play("yukon", Åse=1)
    office.play("klondike", Per=1)
    assert list(office.table(season)) == ["Åse"]


def test_a_change_of_games_leaves_earlier_days_as_they_were(office):
    season = office.season(last="2027-01-15")
    office.play("yukon", Åse=1)
    office.play("spider", Per=1)
    office.next_day()
    office.owner.patch(office.path, games=["spider"])
    office.play("yukon", Per=1)
    office.play("spider", Kari=1)
    assert office.table(season) == {"Åse": (1, 100, 1), "Kari": (1, 100, 1)}


def test_a_running_table_follows_members_and_strikes_on_settled_days(office):
    season, late = office.season(last="2027-01-31"), guest("Ola")
    late.finish_daily("resign")
    office.play(Åse=1, Per=2)
    office.go_to(date(2027, 1, 20))
    assert office.table(season) == {"Åse": (1, 100, 1), "Per": (2, 50, 1)}
    office.join(late)
    assert "Ola" in office.table(season)
    late.delete(f"{office.path}/members/{late.id}")
    results.strike(Result.objects.get(player=office.owner.id), "Copied.")
    assert office.table(season) == {"Per": (1, 100, 1)}


@pytest.mark.parametrize("held", [{"verified": None}, {"ended": False}])
def test_the_winner_waits_for_a_members_last_game(office, held):
    season = office.season()
    office.play(Åse=2, Per=1)
    Attempt.objects.filter(player=office.people["Per"].id).update(**held)
    office.next_day()
    assert office.read(season)["status"] == "running"
    Attempt.objects.update(ended=True, verified=True)
    settle()
    assert office.winners(season) == ["Per"]


def test_one_who_joins_after_the_last_day_cannot_win_while_the_worker_is_away(office, clock):
    season, late = office.season(), guest("Ola")
    late.finish_daily(legal_moves(dealt("yukon"))[0], "resign")
    office.play(Åse=9)
    clock.shift(timedelta(days=1))
    office.join(late)
    settle()
    assert list(office.table(season)) == ["Åse"]


def test_seasons_may_overlap_and_one_in_the_past_is_crowned_at_once(office):
    year = office.season("2027-01-01", "2028-01-01")
    office.play(Per=1)
    office.next_day()
    past, empty = office.season("2027-01-01", "2027-01-14"), office.season("2026-01-01", "2026-01-14")
    assert [office.winners(each) for each in (year, past, empty)] == [[], ["Per"], []]
    listed = office.owner.get(office.path).json()["seasons"]
    assert [each["status"] for each in listed] == ["running", "finished", "finished"]
    assert [office.owner.delete(each).status_code for each in (year, past, empty)] == [204, 409, 204]


def test_the_worker_crowns_a_season_that_nobody_reads_and_only_once(office, clock):
    office.season()
    office.play(Per=1)
    read_earlier = Season.objects.select_related("league").get()
    office.next_day()
    assert SeasonPlace.objects.get().player.name == "Per"
    read_earlier.league.refresh_from_db()
    assert not crowning._crown(read_earlier)


@pytest.fixture
def won(office):
    season = office.season()
    office.play(Per=1, Kari=2, Åse=3)
    office.next_day()
    return season


def test_nothing_later_changes_a_finished_season(office, won):
    before, per = office.read(won), office.people["Per"]
    results.strike(Result.objects.get(player=per.id), "Copied.")
    per.delete(f"{office.path}/members/{per.id}")
    office.owner.patch(office.path, games=["spider"])
    call_command("recount")
    assert (office.read(won), office.winners(won)) == (before, ["Per"])
    call_command("reverify")


def test_nobody_inherits_from_a_deleted_winner(office, won):
    departures.delete(Player.objects.get(name="Per"))
    settle()
    assert (office.table(won), office.winners(won)) == ({"Kari": (2, 67, 1), "Åse": (3, 34, 1)}, [])
    assert "A deleted player" in office.owner.page(office.path).text
    call_command("reverify")


def test_a_win_follows_a_guest_to_their_account_and_into_its_export(office, won):
    owner = account("Peder")
    office.people["Per"].sign_in("Peder")
    assert office.winners(won) == ["Peder"]
    [place] = json.loads(owner.get("/me/data").getvalue())["seasons"]
    assert (place["name"], place["rank"], place["points"]) == ("January", 1, 100)


@pytest.mark.parametrize(("visitor", "heir"), [("Per", "Kari"), ("Kari", "Per")])
def test_two_places_merge_into_the_better(office, won, visitor, heir):
    departures.absorb(Player.objects.get(name=visitor), Player.objects.get(name=heir))
    assert office.table(won) == {heir: (1, 100, 1), "Åse": (3, 34, 1)}
    assert list(crowning.faults()) == []


@pytest.mark.parametrize("forged", [{"points": 101}, {"rank": 4}])
def test_reverify_finds_a_forged_table(won, forged, capsys):
    SeasonPlace.objects.filter(rank=1).update(**forged)
    with pytest.raises(CommandError):
        call_command("reverify")
    assert f"season {Season.objects.get().id}" in capsys.readouterr().out


def test_a_bad_season_is_refused_with_its_reason_and_changes_nothing(office):
    good = {"name": "x", "first_day": "2027-02-01", "last_day": "2027-02-03", "games": ["featured"]}
    for fault, reason in [
        ({"last_day": "2027-01-31"}, "before the first"),
        ({"last_day": "2028-02-02"}, "a year apart"),
        ({"last_day": "2027-02-30"}, "last_day"),
        ({"first_day": "9999-12-30", "last_day": "9999-12-31"}, "Check the year"),
        ({"weekdays": [6, 7]}, "No day would count"),
        ({"weekdays": []}, "No day would count"),
        ({"weekdays": [0]}, "weekdays"),
        ({"best_days": 0}, "best_days"),
        ({"name": " "}, "cannot be empty"),
        ({"name": "x" * 31}, "at most 30"),
    ]:
        refused = office.owner.post(f"{office.path}/seasons", **good | fault)
        assert (refused.status_code, reason in refused.json()["detail"]) == (422, True), fault
    league = office.owner.get(office.path).json()
    assert (league["games"], league["seasons"]) == (GAMES, [])


def test_a_league_has_only_so_many_seasons_ahead(office, monkeypatch):
    monkeypatch.setattr("leaderboard.seasons.planning.MOST_UNFINISHED", 1)
    office.season()
    body = {"name": "x", "first_day": "2027-02-01", "last_day": "2027-02-03"}
    assert refusal(office.owner.post(f"{office.path}/seasons", **body)) == (409, "too_many_seasons")


def test_a_season_is_not_reached_through_another_league(office):
    stranger = guest()
    path = office.season().replace(office.id, stranger.post("/leagues", name="Mine").json()["id"])
    replies = (
        stranger.get(path),
        stranger.delete(path),
        stranger.page(path),
        stranger.page(f"{path}/calendar.ics"),
    )
    assert [reply.status_code for reply in replies] == [404] * 4
