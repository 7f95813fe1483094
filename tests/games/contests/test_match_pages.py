"""What the pages say of matches and challenges."""

import json
import re
from datetime import timedelta

import pytest

from portal import counting
from tests.support.client import Visitor, guest
from tests.support.contests import play_part, stock
from tests.support.games import SEED, hinted_line
from tests.support.matches import against_robot, alone, meet, now, recorded, seek

pytestmark = pytest.mark.usefixtures("db", "clock")


def words(visitor, path):
    return " ".join(re.sub(r"<[^>]+>", "", visitor.page(path).text).split())


def finished(player, clock, moves=None):
    attempt = player.start(game="yukon", seed=SEED)["id"]
    clock.shift(timedelta(seconds=90))
    play_part(player, attempt, moves)
    return attempt


@pytest.mark.parametrize(
    ("moves", "seconds", "reason"),
    [
        ((None, None), 1, "Solved it first, in 0:00."),
        ((None, 1), 0, "The only one to solve it."),
        ((1, 0), 0, "The only one to move a card."),
        ((-1, 1), 0, "More cards placed: 51 to "),
        ((1, 1), 1, "Came as far, in less time."),
        ((1, 1), 0, "A draw"),
    ],
)
def test_a_match_says_what_decided_it(clock, moves, seconds, reason):
    stock(1)
    players = guest(), guest()
    match = [seek(player) for player in players][-1]
    for player, count in zip(players, moves, strict=True):
        play_part(player, now(player, match)["attempt"], count)
        clock.shift(seconds)
    assert reason in words(Visitor(), f"/matches/{match['id']}")
    assert reason in words(players[1], f"/games/{match['attempt']}/result")


def test_a_robot_s_game_is_shown_only_once_the_match_is_unsealed(clock):
    player = guest()
    match = against_robot(player, clock)
    path = f"/matches/{match['id']}/beside"
    assert [each.page(path).status_code for each in (player, Visitor())] == [403, 403]
    play_part(player, match["attempt"], 1)
    own, robot = json.loads(re.search(r'id="start"[^>]*>(.*?)</', player.page(path).text)[1])["sides"]
    assert (own["name"], robot["mark"], robot["moves"]) == (player.name, "robot", list(hinted_line()))
    assert len(robot["times"]) == len(robot["moves"]) == len(robot["steps"]) - 1
    assert "Nybegynner" in Visitor(accept_language="nb").page(f"/matches/{match['id']}").text


def test_a_seek_that_another_tab_ended_leads_to_that_tab_s_match():
    stock(1)
    player = guest()
    spider = seek(player, "spider")
    seek(player)
    yukon = seek(guest())
    assert f'href="/matches/{yukon["id"]}"' in player.page(f"/matches/{spider['id']}").text


def test_a_call_for_a_rematch_ends_when_the_other_finds_a_new_opponent(clock):
    one, other = guest(), guest()
    asked = one.post(f"/matches/{meet(one, other)['id']}/rematch").json()
    assert other.name in words(one, f"/matches/{asked['id']}")
    alone(other, clock)
    assert "No rematch this time" in words(one, f"/matches/{asked['id']}")


def test_a_shared_result_is_a_challenge_and_its_player_hears_how_it_went(clock):
    star, friend = guest("Åse"), guest("<b>Per")
    attempt = finished(star, clock)
    link = re.search(r'data-share="([^"]+)"', star.page(f"/games/{attempt}/result").text)[1]
    page = Visitor().page(link).text
    assert 'content="Can you beat Åse at Yukon?"' in page
    assert 'content="Solved in 1:30.' in page
    assert ['id="naming"' in each.page(link).text for each in (Visitor(), friend)] == [True, False]
    against = re.search(r'name="against" value="(\w+)"', page)[1]
    for player in (friend, star):
        match = player.post("/matches", against=against).json()
        play_part(player, match["attempt"], None)
    assert "&lt;b&gt;Per took your challenge at Yukon, and won" in words(star, "/")
    for path in (link, f"/games/{attempt}/result"):
        assert re.findall(r"(\S+) beat this game", words(star, path))[-1:] == ["&lt;b&gt;Per"]
    assert "Åse recording" in words(friend, f"/matches/{match['id']}/beside")
    clock.shift(timedelta(minutes=5))
    later = guest("Kari")
    play_part(later, later.post("/matches", against=against).json()["attempt"], None)
    assert re.findall(r"(\S+) took your challenge", words(star, "/")) == ["Kari"]
    assert "took your challenge" not in words(friend, "/")
    clock.shift(timedelta(days=2))
    assert "took your challenge" not in words(star, "/")


def test_a_game_on_a_sealed_deal_is_no_challenge(daily):
    player = guest()
    attempt = player.finish_daily(*hinted_line())["id"]
    assert f'data-share="/games/{attempt}"' in player.page(f"/games/{attempt}/result").text
    assert 'name="against"' not in guest().page(f"/practice/deal/{attempt}").text


def test_neither_a_recording_s_cards_nor_their_original_afterwards_set_a_record(clock):
    original, player = recorded(guest(), clock), guest()
    play_part(player, alone(player, clock)["attempt"], None)
    clock.shift(1)
    play_part(player, player.start(again=original)["id"], None)
    assert [(game.is_won, game.sets_records) for game in counting.games_of(player.id)] == [(True, False)] * 2


def test_a_profile_has_match_ratings_and_outlives_an_opponent():
    player, other = guest(), guest("Åse")
    match = meet(player, other)
    rating = next(side["rating"]["after"] for side in match["sides"] if side["result"] == "won")
    assert re.search(rf"{rating}\? Åse person Yukon .* Victory", words(Visitor(), f"/players/{player.id}"))
    other.post("/me/deletion")
    assert "A former player" in words(Visitor(), f"/players/{player.id}")
    assert "You won the match!" in words(player, f"/games/{match['attempt']}/result")
    assert player.page(f"/matches/{match['id']}/beside").status_code == 404
