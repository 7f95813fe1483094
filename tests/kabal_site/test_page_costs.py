"""What a profile and a first game ask of the database, and that a kept profile is never stale."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.deals import dailies
from games.rules.game import legal_moves
from games.rules.registry import GAMES
from leaderboard.daily import outcomes, results
from leaderboard.daily.standings import Table
from leaderboard.models import Rating, Result
from players.models import Player
from portal import profiles
from tests.conftest import make_dailies
from tests.support.client import Visitor, account, guest
from tests.support.games import dealt, hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()


def reads(visitor, path):
    """How many queries a page makes, beyond those that find out who asks."""
    visitor.page("/settings")  # The day's first page renews the session.
    with CaptureQueriesContext(connection) as queries:
        assert visitor.page(path).status_code == 200
    with CaptureQueriesContext(connection) as identifying:
        visitor.page("/manifest.webmanifest")
    assert [each["sql"] for each in queries if not re.match(r"\s*(SELECT|WITH) ", each["sql"])] == []
    return len(queries) - len(identifying)


def profile_of(player):
    return Visitor().page(f"/players/{player.id}").text


@pytest.mark.parametrize("games", [1, len(GAMES)])
def test_a_profile_asks_the_same_however_many_games_were_played(daily, games):
    player = guest()
    for game in list(GAMES)[:games]:
        player.finish_daily(legal_moves(dealt(game))[0], "resign", game=game)
    assert reads(player, f"/players/{player.id}") == 15
    assert reads(player, f"/players/{player.id}") == 6


@pytest.mark.parametrize("game", GAMES)
def test_the_pages_of_a_first_game_only_read_and_ask_little(daily, game):
    player = guest()
    attempt = player.start(daily=game)
    assert reads(player, f"/games/{attempt['id']}") == 1
    player.play(attempt, attempt["legal"][0], "resign")
    assert reads(player, f"/games/{attempt['id']}/result") == 8


def test_a_profile_shows_the_first_move_of_the_day(daily):
    player = guest()
    attempt = player.play(player.start(daily=daily.game), "hint")
    assert 'id="streak">0<' in profile_of(player)
    player.play(attempt, LINE[0])
    assert 'id="streak">1<' in profile_of(player)


def test_a_profile_shows_a_game_as_soon_as_it_ends(daily):
    player = guest()
    attempt = player.start(game=daily.game)
    assert attempt["id"] not in profile_of(player)
    player.play(attempt, "resign")
    assert attempt["id"] in profile_of(player)


def test_a_streak_ends_on_a_profile_though_nothing_was_written(daily, clock):
    player = guest()
    player.finish_daily(LINE[0])
    assert 'id="streak">1<' in profile_of(player)
    clock.shift(timedelta(days=2))
    assert 'id="streak">0<' in profile_of(player)


def test_a_profile_follows_a_strike_and_its_lifting(daily):
    player = guest()
    player.finish_daily(LINE[0], "resign")
    for reason in ("", "Copied.", ""):
        results.strike(Result.objects.get(), reason)
        assert ("Best result" in profile_of(player)) is not bool(reason)


def test_a_profile_follows_ratings_that_are_made_again(daily):
    player = guest()
    for mu, shown in ((30, "1800"), (20, "1200")):
        Rating.objects.all().delete()
        Rating.objects.create(player_id=player.id, game=daily.game, date=daily.date, mu=mu, sigma=1)
        assert re.search(rf"<dd>\s*{shown}\s*</dd>", profile_of(player))


def test_a_profile_follows_a_merge(daily):
    owner, visitor = account("Åse"), guest()
    attempt = visitor.finish_daily(LINE[0], "resign")
    assert attempt["id"] not in profile_of(owner)
    visitor.sign_in("Åse")
    assert attempt["id"] in profile_of(owner)


def test_a_profile_follows_a_new_name(daily):
    player = guest("Åse")
    player.finish_daily(LINE[0], "resign")
    profile_of(player)
    Player.objects.get().rename("Per")
    assert "Åse" not in profile_of(player)


def test_a_profile_is_kept_for_each_language(daily):
    player = guest()
    assert "Past games" in profile_of(player)
    assert "Past games" not in Visitor(accept_language="nb").page(f"/players/{player.id}").text


def test_a_record_has_only_the_latest_ratings(daily):
    player, count = Player.objects.create_guest(), profiles.RATINGS_SHOWN
    days = [daily.date - timedelta(days=n) for n in reversed(range(count + 2))]
    Rating.objects.bulk_create(
        Rating(player=player, game=daily.game, date=day, mu=1, sigma=1) for day in days
    )
    assert [each["date"] for each in profiles.records(player)[0]["ratings"]] == days[-count:]


def test_the_best_result_is_the_faster_of_two_alike(daily, clock):
    player, attempts = guest(), []
    for seconds in (9, 3, 6):
        attempts.append(player.start(daily=daily.game))
        clock.shift(seconds)
        player.play(attempts[-1], LINE[0], "resign")
        clock.shift(timedelta(days=1))
        make_dailies(dailies.today())
    assert profiles.records(Player.objects.get())[0]["best"]["id"] == attempts[1]["id"]


def test_a_result_has_the_rank_that_its_table_gives(daily, clock):
    for length, seconds in ((0, 1), (1, 1), (1, 1), (1, 2), (2, 1), (40, 1), (41, 1), (len(LINE) - 1, 1)):
        player = guest()
        attempt = player.start(daily=daily.game)
        clock.shift(seconds)
        player.play(attempt, *LINE[:length], "resign")
    guest().finish_daily(*LINE)
    for rank, result in Table(daily).page().standings:
        assert outcomes.standing(result)["rank"] == rank
