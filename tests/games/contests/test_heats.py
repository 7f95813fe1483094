"""What holds alike in a race, a match and a round."""

import re
import time
from datetime import timedelta

import pytest

from games.contests import heats
from games.contests import jobs as contest_jobs
from games.models import Deal
from games.play import jobs
from tests.support.client import Visitor, guest, refusal
from tests.support.contests import game_of, match, play_part, race, round_
from tests.support.games import SEED, hinted_line

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def sweep():
    heats.close_deserted()
    while jobs.close_deals():
        pass


@pytest.mark.parametrize(
    ("heat", "sign"),
    [
        (race, "contest"),
        (match, "contest"),
        (round_, "contest"),
        (race, "attempt"),
        (match, "move"),
        (round_, "refusal"),
    ],
)
def test_one_who_has_vanished_for_two_minutes_holds_nobody_up(heat, sign, clock):
    done, slow = guest(), guest()
    path, (first, second) = heat(done, slow)
    play_part(done, first, 1)
    clock.shift(timedelta(seconds=100))
    if sign == "move":
        slow.submit({"id": second, "seq": 0}, hinted_line()[0])
    elif sign == "refusal":
        assert slow.submit({"id": second, "seq": 0}, "undo").status_code == 422
    else:
        slow.get(path if sign == "contest" else f"/attempts/{second}")
    for seconds, status in ((119, "playing"), (2, "lost")):
        clock.shift(timedelta(seconds=seconds))
        sweep()
        assert game_of(done, second)["status"] == status
    assert done.get(path).json()["status"] == "finished"


def test_two_who_vanish_do_not_wait_for_each_other_but_one_who_plays_on_is_waited_for(clock):
    players = [guest() for _ in range(4)]
    path, games = race(*players)
    clock.shift(timedelta(minutes=3))
    sweep()
    play_part(players[0], games[0], 1)
    play_part(players[1], games[1], 1, resign=False)
    sweep()
    assert Visitor().get(path).json()["status"] == "running"
    play_part(players[1], games[1], 2)
    sweep()
    assert Visitor().get(path).json()["status"] == "finished"


@pytest.mark.parametrize(("version", "order"), [(2, [2, 1, 0]), (1, [0, 1, 2])])
def test_a_new_race_asks_who_played_and_who_took_a_hint_and_an_old_one_does_not(clock, version, order):
    players = [guest() for _ in range(3)]
    path, games = race(*players)
    Deal.objects.update(order_version=version)
    move = hinted_line()[0]
    for player, game, log in zip(players, games, ([], ["hint", move, "undo"], [move, "undo"]), strict=True):
        clock.shift(timedelta(seconds=1))
        player.play(game_of(player, game), *log, "resign")
    assert [row["attempt"] for row in Visitor().get(path).json()["standings"]] == [games[n] for n in order]


@pytest.mark.parametrize(
    ("heat", "choices", "forbidden"),
    [
        (race, {}, []),
        (race, {"hints": False}, ["hint"]),
        (race, {"undo": False}, ["undo"]),
        (match, {}, ["hint"]),
        (round_, {}, ["hint"]),
        (round_, {"undo": False}, ["hint", "undo"]),
    ],
)
def test_a_forbidden_word_is_an_illegal_move_but_not_in_practice_afterwards(heat, choices, forbidden, clock):
    player = guest()
    _, (game, _) = heat(player, guest(), **choices)
    attempt = play_part(player, game, 2, resign=False)
    assert (attempt["forbidden"], attempt["can_undo"]) == (forbidden, "undo" not in forbidden)
    for word in ("hint", "undo"):
        reply = player.submit(game_of(player, game), word)
        assert refusal(reply) == (422, "illegal_move") if word in forbidden else reply.status_code == 200
    clock.shift(heats.LENGTH)
    assert player.play(player.start(again=game), "hint", hinted_line()[0], "undo")["seq"] == 3


@pytest.mark.parametrize("heat", [match, round_])
def test_nobody_sees_anothers_cards_until_a_rated_match_or_a_round_has_closed(heat):
    player, rival = guest(), guest()
    _, (game, rivals) = heat(player, rival)
    play_part(rival, rivals, 3)
    for viewer, seen in ((rival, game), (player, rivals), (guest(), game), (Visitor(), rivals)):
        assert not {"piles", "legal", "seed"} & game_of(viewer, seen).keys()
        assert [viewer.get(f"/attempts/{seen}/{part}").status_code for part in ("steps", "record")] == [
            403,
            403,
        ]
    assert refusal(rival.post("/attempts", again=rivals)) == (403, "sealed")
    assert refusal(guest().post("/matches", against=rivals)) == (403, "not_revealed")
    play_part(player, game, 1)
    assert {"piles", "seed"} <= game_of(Visitor(), game).keys()


@pytest.mark.parametrize("heat", [match, round_])
def test_no_page_or_reply_holds_the_cards_moves_or_seed_of_anothers_sealed_game(heat):
    player, winner, finished = guest(), guest(), ("steps", "record", "review", "analysis", "standing")
    path, (game, won) = heat(player, winner)
    play_part(player, game, 3, resign=False)
    play_part(winner, won, None)
    secret = re.compile(f'"piles"|"[A2-9TJQK][SHDC]"[],]|{SEED}|{hinted_line()[0]}')
    assert secret.search(player.page(f"/games/{game}").text)
    common = [path, f"{path}/beside", f"{path}/rounds/1", f"{path}/projector", f"/api/v1{path}"]
    common += [f"/api{path}/rounds/1", "/", "/live", "/api/v1/deals"]
    for viewer, owner, seen in ((winner, player, game), (player, winner, won), (Visitor(), winner, won)):
        paths = [f"/api/v1/attempts/{seen}{end}" for end in ("", *(f"/{part}" for part in finished))]
        paths += [f"/games/{seen}{end}" for end in ("", "/result", "/solution")]
        paths += [f"/games/{won}/beside/{game}", f"/practice/deal/{seen}", f"/api/v1/players/{owner.id}"]
        for each in (*common, *paths):
            assert not secret.findall(viewer.page(each).text), each
    assert not secret.findall(winner.get("/tv", follow=player.id).text)
    export = winner.get("/me/data").getvalue().decode()
    assert (won in export, game in export, SEED in export) == (True, False, False)


def test_open_boards_show_the_cards_to_all_but_never_the_log():
    player, rival = guest(), guest()
    _, (game, _) = round_(player, rival, open_boards=True)
    for viewer in (rival, Visitor()):
        assert "piles" in game_of(viewer, game)
        assert refusal(viewer.get(f"/attempts/{game}/steps")) == (403, "spoiler")


def test_a_worker_that_has_just_started_gives_everyone_time_to_return(clock, monkeypatch):
    done, silent = guest(), guest()
    path, games = race(done, silent)
    play_part(done, games[0], 1)
    clock.shift(heats.VANISHED_AFTER)
    for uptime, status in ((timedelta(), "running"), (contest_jobs.TIME_TO_RETURN, "finished")):
        monkeypatch.setattr(contest_jobs, "started_at", time.monotonic() - uptime.total_seconds())
        contest_jobs.close_deserted_heats()
        assert done.get(path).json()["status"] == status
