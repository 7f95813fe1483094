from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.contests import heats, jobs
from games.contests.dealing_jobs import deal_to_waiting_matches
from games.contests.matches import pairing, stand_ins
from games.deals.kinds import Kind
from games.models import Attempt, Deal, Match, MatchRating, Side
from games.rules.registry import rules_for
from players.models import Player
from tests.support.client import Visitor, account, guest, refusal
from tests.support.contests import game_of, play_part, stock
from tests.support.games import SEED, hinted_line
from tests.support.matches import against_robot, alone, meet, now, recorded, seek

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def rate(player, rating, deviation=50):
    MatchRating.objects.create(
        player_id=player.id, game="yukon", rating=rating, deviation=deviation, rated_at=timezone.now()
    )


def test_two_who_seek_get_each_other_and_the_first_to_win_decides(clock):
    stock(1)
    first, second = guest(), guest()
    reply = first.post("/matches", game="yukon")
    assert reply.status_code == 201
    assert [reply.json()[field] for field in ("status", "attempt", "opponent")] == ["seeking", None, None]
    clock.shift(timedelta(seconds=1))
    match = seek(second)
    assert (match["id"], match["status"], match["rated"]) == (reply.json()["id"], "running", True)
    assert (match["opponent"]["kind"], match["opponent"]["name"]) == ("person", first.name)
    play_part(first, match["opponent"]["attempt"], None)
    assert [now(each, match)["result"] for each in (first, second, Visitor())] == ["won", "lost", None]
    assert "seed" not in game_of(first, match["opponent"]["attempt"])
    clock.shift(timedelta(seconds=1))
    assert play_part(second, match["attempt"], None)["status"] == "won"
    assert now(second, match)["result"] == "lost"
    rating = now(second, match)["opponent"]["rating"]
    assert rating["before"] == 1500 < rating["after"]
    assert game_of(first, match["attempt"])["seed"] == SEED


def test_the_nearest_in_rating_meet_and_the_rest_settle_for_anyone_after_a_second(clock):
    stock(2)
    players = [guest() for _ in range(4)]
    for player, rating in zip(players, (1200, 1900, 1500, 1850), strict=True):
        rate(player, rating)
    seeks = [seek(player) for player in players]
    assert [now(*each)["status"] for each in zip(players, seeks, strict=True)] == ["seeking", "running"] * 2
    clock.shift(pairing.CHOOSY_FOR)
    assert now(players[2], seeks[2])["opponent"]["name"] == players[0].name
    assert now(players[2], seeks[2])["id"] == now(players[0], seeks[0])["id"]


def test_seeks_in_three_tabs_give_one_match_and_never_against_oneself(clock):
    stock(2)
    player = guest()
    yukon, again, spider = seek(player), player.post("/matches", game="yukon"), seek(player, "spider")
    assert (again.status_code, again.json()["id"], again.json()["status"]) == (200, yukon["id"], "seeking")
    seek(guest())
    clock.shift(timedelta(seconds=10))
    jobs.answer_seeks()
    assert [now(player, each)["status"] for each in (yukon, spider)] == ["running", "finished"]
    assert Attempt.objects.filter(player=player.id).count() == 1


def test_a_cancelled_seek_starts_nothing_though_it_is_repeated(clock):
    stock(1)
    player = guest()
    match = seek(player, key="tap1")
    assert refusal(guest().delete(f"/matches/{match['id']}")) == (403, "forbidden")
    player.delete(f"/matches/{match['id']}")
    assert seek(player, key="tap1")["status"] == "finished"
    clock.shift(timedelta(seconds=10))
    jobs.answer_seeks()
    assert seek(guest())["status"] == "seeking"
    assert not Attempt.objects.exists()


def test_a_countdown_shows_the_opponent_and_no_cards_and_cannot_be_cancelled(clock):
    stock(1)
    player = guest()
    seek(player, countdown=True)
    match = seek(guest())
    assert (match["opponent"]["name"], match["attempt"]) == (player.name, None)
    assert refusal(player.delete(f"/matches/{match['id']}")) == (409, "match_started")
    assert seek(player, "spider")["id"] == match["id"]
    clock.shift(heats.COUNTDOWN)
    jobs.tend_matches()
    assert Match.objects.get().status == "running"


def test_two_who_meet_with_no_deal_left_get_the_next_one():
    seek(guest())
    assert seek(guest())["opponent"]["kind"] == "person"
    stock(1)
    deal_to_waiting_matches()
    assert Match.objects.get().status == "running"


def test_a_sixth_meeting_in_a_day_is_not_rated(clock):
    one, other = guest(), guest()
    assert [meet(one, other)["rated"] for _ in range(6)] == [True] * 5 + [False]
    clock.shift(timedelta(days=1))
    assert meet(one, other)["rated"]


def test_two_who_give_up_at_once_draw_a_rated_match():
    stock(1)
    players = guest(), guest()
    match = [seek(player) for player in players][-1]
    for player in players:
        play_part(player, now(player, match)["attempt"], 0)
    assert {(now(each, match)["result"], now(each, match)["rated"]) for each in players} == {("drawn", True)}


def test_beating_a_provisional_player_moves_no_settled_rating_but_losing_does():
    settled, new = guest(), guest()
    rate(settled, 1600)
    assert meet(settled, new)["opponent"]["rating"]["after"] < 1500
    assert MatchRating.objects.get(player=settled.id).rating == 1600
    assert meet(new, settled)["opponent"]["rating"]["after"] < 1600


def test_a_lone_seeker_gets_a_robot_that_plays_by_the_clock_and_wins_unless_beaten(clock):
    player = guest()
    match = against_robot(player, clock)
    assert (match["opponent"]["kind"], match["opponent"]["name"], match["rated"]) == (
        "robot",
        "Novice",
        False,
    )
    clock.shift(timedelta(minutes=1))
    assert 10 < now(player, match)["opponent"]["progress"]["moves"] < 30
    clock.move_to(Match.objects.get().due_at)
    jobs.tend_matches()
    assert Side.objects.get().result == "lost"
    assert game_of(player, match["attempt"])["status"] == "playing"


def test_robots_get_stronger_as_the_player_beats_them(clock):
    player, levels = guest(), []
    for moves in (None, None, 1, 1):
        match = against_robot(player, clock)
        levels.append(match["opponent"]["level"])
        play_part(player, match["attempt"], moves)
    assert levels == ["novice", "club", "master", "club"]


def test_the_worker_plays_a_robot_that_has_no_stored_game(clock):
    stock(1)
    player = guest()
    match = alone(player, clock)
    play_part(player, match["attempt"], 0)
    assert now(player, match)["result"] is None
    jobs.play_robots()
    assert now(player, match)["result"] == "lost"


def test_a_recording_plays_at_its_own_pace_and_changes_nothing_for_its_player(clock):
    star, player = guest(), guest()
    original = recorded(star, clock)
    before = star.get(f"/players/{star.id}").json(), list(MatchRating.objects.values())
    match = alone(player, clock)
    opponent = match["opponent"]
    assert (opponent["kind"], opponent["name"], opponent["attempt"]) == ("recording", star.name, original)
    for seconds, moves, result in ((59, 0, None), (1, 20, None), (60, len(hinted_line()), "lost")):
        clock.shift(timedelta(seconds=seconds))
        shown = now(player, match)
        assert (shown["opponent"]["progress"]["moves"], shown["result"]) == (moves, result)
    assert (star.get(f"/players/{star.id}").json(), list(MatchRating.objects.values())) == before


@pytest.mark.parametrize("reason", ["played", "unwatchable", "bot"])
def test_some_games_are_never_picked_as_recordings(clock, reason):
    star, player = guest(), guest()
    original = recorded(star, clock)
    if reason == "played":
        player.start(again=original)
    else:
        Player.objects.filter(id=star.id).update(watchable=reason == "bot", is_bot=reason == "bot")
    assert alone(player, clock)["opponent"]["kind"] == "robot"


def test_a_recording_is_found_behind_newer_deals_that_have_none(clock, monkeypatch):
    monkeypatch.setattr(stand_ins, "LATEST_DEALS", 1)
    original = recorded(guest(), clock)
    clock.shift(1)
    Deal.of(rules_for("yukon"), "unplayed", Kind.RACE, closes_at=timezone.now()).save()
    assert alone(guest(), clock)["opponent"]["attempt"] == original


def test_the_rematch_of_a_challenge_with_other_options_has_the_usual_ones():
    star, friend = guest(), guest()
    numbered = star.play(star.start(game="freecell", options={"number": 1}), "resign")
    match = friend.post("/matches", against=numbered["id"]).json()
    friend.play(game_of(friend, match["attempt"]), "resign")
    stock(1, "freecell")
    assert friend.post(f"/matches/{match['id']}/rematch").json()["status"] == "running"


def test_anyone_may_race_a_finished_game_whose_seed_is_public():
    star, friend = guest(), guest()
    practice = star.start(game="yukon", seed=SEED)
    assert refusal(friend.post("/matches", against=practice["id"])) == (403, "not_revealed")
    play_part(star, practice["id"], 1)
    match = friend.post("/matches", against=practice["id"]).json()
    assert game_of(friend, match["attempt"])["piles"] == practice["piles"]
    play_part(friend, match["attempt"], None)
    assert now(friend, match)["result"] == "won"


def test_a_rematch_is_shown_to_the_other_and_waits_for_them_alone(clock):
    one, other = guest(), guest()
    path = f"/matches/{meet(one, other)['id']}"
    stock(2)
    assert refusal(guest().post(f"{path}/rematch")) == (403, "forbidden")
    asked = one.post(f"{path}/rematch").json()
    assert seek(guest())["status"] == "seeking"
    clock.shift(timedelta(seconds=30))
    jobs.answer_seeks()
    assert other.get(path).json()["rematch"] == asked["id"]
    assert other.post(f"{path}/rematch").json()["opponent"]["name"] == one.name
    assert now(one, asked)["status"] == "running"


def test_a_rematch_can_be_asked_of_someone_who_asked_and_was_then_deleted():
    gone, player = guest(), guest()
    path = f"/matches/{meet(gone, player)['id']}"
    gone.post(f"{path}/rematch")
    gone.post("/me/deletion")
    assert player.post(f"{path}/rematch").json()["status"] == "seeking"


def test_a_match_outlives_a_deleted_opponent_and_is_not_rated():
    stock(1)
    player, gone = guest(), guest()
    seek(gone)
    match = seek(player)
    gone.post("/me/deletion")
    play_part(player, match["attempt"], 1)
    assert [now(player, match)[field] for field in ("result", "rated", "opponent")] == ["won", False, None]
    call_command("reverify")


def test_matches_follow_a_guest_into_an_account_and_its_export():
    owner, player = account("Åse"), guest()
    match = meet(player, guest())
    player.sign_in("Åse")
    assert now(owner, match)["result"] == "won"
    export = owner.get("/me/data").json()
    assert [len(export[name]) for name in ("matches", "match_ratings")] == [1, 1]


def test_recount_rebuilds_the_ratings_and_reverify_finds_a_changed_result(clock):
    one, other = guest(), guest()
    for pair in ((one, other), (other, one), (one, other)):
        clock.shift(timedelta(days=2))
        meet(*pair)
    ratings = MatchRating.objects.order_by("player").values_list("player", "rating", "deviation")
    kept = list(ratings)
    MatchRating.objects.update(rating=0)
    call_command("recount")
    assert list(ratings.all()) == kept
    call_command("reverify")
    Side.objects.update(result="won")
    with pytest.raises(CommandError, match="3 of"):
        call_command("reverify")
