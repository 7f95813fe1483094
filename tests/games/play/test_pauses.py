from datetime import timedelta

import pytest

from games.models import Attempt
from games.play.clock import LONGEST_THOUGHT
from tests.support.client import guest, refusal
from tests.support.games import SEED, hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()
MINUTE = timedelta(minutes=1)


def pause(player, attempt, paused=True):
    return player.post(f"/attempts/{attempt['id']}/pause", paused=paused)


def minutes(milliseconds):
    return round(milliseconds / 60_000)


def test_pauses_are_left_out_of_every_time_and_the_game_is_verified(clock):
    player = guest()
    attempt = player.start(game="yukon", seed=SEED)
    for paused, wait in ((True, 1), (True, 600), (False, 240), (False, 1)):
        clock.shift(wait * MINUTE)
        assert bool(pause(player, attempt, paused).json()["paused_at"]) is paused
    attempt = player.play(attempt, LINE[0])
    pause(player, attempt)
    assert guest().get(f"/attempts/{attempt['id']}").json()["paused_at"]
    clock.shift(60 * MINUTE)
    attempt = player.play(attempt, LINE[1])
    assert player.get(f"/attempts/{attempt['id']}").json()["paused_at"] is None
    clock.shift(3 * MINUTE)
    won = player.play(attempt, *LINE[2:])
    assert (minutes(won["milliseconds"]), minutes(won["paused_milliseconds"])) == (5, 900)
    times = player.get(f"/attempts/{won['id']}/steps").json()["times"]
    assert list(map(minutes, times[:3])) == [2, 2, 5]
    assert Attempt.objects.get(id=won["id"]).verified
    assert refusal(pause(player, won)) == (409, "no_pause")


def test_practice_that_is_left_without_a_word_stops_by_itself_but_a_ranked_game_never(daily, clock):
    player = guest()
    practice, ranked = player.start(game="yukon", seed=SEED), player.start(daily="yukon")
    assert refusal(pause(player, ranked)) == (409, "no_pause")
    clock.shift(LONGEST_THOUGHT + 5 * MINUTE)
    played = [minutes(player.play(each, LINE[0])["milliseconds"]) for each in (practice, ranked)]
    assert played == [15, 20]


def test_only_its_player_pauses_a_game():
    attempt = guest().start(game="yukon")
    assert refusal(pause(guest(), attempt)) == (403, "forbidden")
    assert refusal(pause(guest(), {"id": "nothing"})) == (404, "not_found")
