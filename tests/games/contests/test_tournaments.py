import csv
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from games.contests import heats, jobs
from games.contests.tournaments import entrants, hosting
from games.models import Placing, Round
from players import departures
from players.models import Player
from portal import retention
from tests.support.client import Visitor, account, guest, refusal
from tests.support.contests import game_of, play_part
from tests.support.evening import Evening

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
LIMIT = 600_000


@pytest.fixture
def players():
    return guest("A"), guest("B"), guest("C")


def test_a_round_gives_points_among_those_who_played_it(players):
    evening = Evening(2, *players)
    evening.start()
    for player, moves in zip(players, (1, None, 0), strict=True):
        evening.play(player, moves)
    assert evening.table("rank", "points", "first_places") == [
        ("B", 1, 100, 1),
        ("A", 2, 50, 0),
        ("C", 3, 0, 0),
    ]
    shown = evening.shown()
    assert [shown["status"], *(each["status"] for each in shown["rounds"])] == [
        "running",
        "finished",
        "waiting",
    ]
    assert [row["points"] for row in shown["rounds"][0]["standings"]] == [100, 50, 0]


def test_a_late_joiner_changes_no_closed_round_and_gets_no_second_attempt(players, clock):
    a, b, c = players
    evening = Evening(2, a, b)
    evening.start()
    evening.play(a, None)
    evening.play(b, 1)
    evening.start()
    clock.shift(timedelta(minutes=4))
    evening.join(c)
    first = evening.attempt(c)
    assert game_of(c, first)["started_at"] == game_of(a, evening.attempt(a))["started_at"]
    c.post(f"{evening.path}/leave")
    evening.join(c)
    assert (evening.attempt(c), game_of(c, first)["status"]) == (first, "lost")
    assert evening.table("rounds") == [("A", [100]), ("B", [50]), ("C", [None])]


def test_skipping_a_round_gains_no_time(players, clock):
    a, b, _ = players
    evening = Evening(2, a, b)
    for player in (b, a):
        evening.start()
        clock.shift(timedelta(minutes=2))
        evening.play(player, 1)
        clock.shift(timedelta(minutes=8))
    assert evening.table("rank", "points", "milliseconds") == [
        ("A", 1, 100, 2 * LIMIT),
        ("B", 1, 100, 2 * LIMIT),
    ]


@pytest.mark.parametrize("is_closed_early", [False, True])
def test_a_win_in_the_last_second_is_in_the_final_table(players, clock, is_closed_early):
    a, b, _ = players
    evening = Evening(1, a, b)
    evening.start()
    evening.play(a, 1)
    if is_closed_early:
        evening.host.post(f"{evening.path}/rounds/1/close")
    seconds = 29 if is_closed_early else 599
    clock.shift(timedelta(seconds=seconds))
    assert evening.shown()["status"] == "running"
    evening.play(b, None)
    assert evening.shown()["status"] == "finished"
    assert evening.table("points", "milliseconds") == [("B", 100, seconds * 1000), ("A", 50, LIMIT)]


def test_the_worker_starts_and_scores_a_round_that_nobody_looks_at(players, clock):
    evening = Evening(1, *players)
    evening.host.post(f"{evening.path}/rounds/1/start", countdown=True)
    for wait, status in (
        (timedelta(), "waiting"),
        (heats.COUNTDOWN + 3 * hosting.COUNTDOWN_A_PLAYER, "running"),
        (timedelta(minutes=10), "finished"),
    ):
        clock.shift(wait)
        jobs.tend_rounds()
        assert Round.objects.get().status == status


def test_only_the_host_hosts(players):
    evening = Evening(2, *players)
    for player, refused in ((players[0], 403), (guest(), 403), (Visitor(), 401)):
        replies = [
            player.post(f"{evening.path}/{step}") for step in ("rounds/1/start", "rounds/1/close", "end")
        ]
        replies += [
            player.patch(evening.path, joining=False),
            player.delete(f"{evening.path}/players/{players[1].id}"),
        ]
        assert {reply.status_code for reply in replies} == {refused}


def test_rounds_start_in_order_once_and_with_someone_in(players):
    evening = Evening(2)

    def start(number):
        return refusal(evening.host.post(f"{evening.path}/rounds/{number}/start"))

    assert start(1) == (409, "too_few")
    evening.join(players[0])
    assert [start(2), start(3)] == [(409, "round_not_next"), (404, "not_found")]
    evening.start()
    assert [start(1), start(2)] == [(409, "round_started"), (409, "round_not_next")]


def test_joining_is_refused_with_the_reason(players, monkeypatch):
    a, b, c = players
    monkeypatch.setattr(entrants, "MOST", 2)
    evening = Evening(1, a, b)
    assert refusal(evening.join(c)) == (409, "tournament_full")
    evening.host.delete(f"{evening.path}/players/{b.id}")
    assert refusal(evening.join(b)) == (403, "removed")
    evening.host.patch(evening.path, joining=False)
    assert refusal(evening.join(c)) == (409, "joining_closed")
    evening.host.post(f"{evening.path}/end")
    assert refusal(evening.join(c)) == (409, "tournament_over")


def test_the_host_opens_and_closes_the_boards_of_a_running_round(players):
    evening = Evening(1, *players)
    evening.start()
    game = evening.attempt(players[0])
    for is_open in (True, False):
        evening.host.patch(evening.path, open_boards=is_open)
        assert {"piles" in game_of(each, game) for each in (evening.host, players[1], Visitor())} == {is_open}


def test_a_removed_player_is_not_waited_for_and_not_counted(players):
    a, b, c = players
    evening = Evening(1, *players)
    evening.start()
    play_part(c, evening.attempt(c), 30, resign=False)
    evening.host.delete(f"{evening.path}/players/{c.id}")
    evening.play(a, None)
    evening.play(b, 1)
    assert evening.table("points") == [("A", 100), ("B", 50)]


@pytest.mark.parametrize("how", ["end", "deletion"])
def test_a_tournament_that_is_ended_or_loses_its_host_stops_after_the_running_round(players, clock, how):
    evening = Evening(3, *players)
    evening.start()
    evening.host.post(f"{evening.path}/end" if how == "end" else "/me/deletion")
    evening.play(players[0], 1)
    clock.shift(timedelta(seconds=30))
    assert (evening.shown()["status"], len(evening.shown()["rounds"])) == ("finished", 1)


def test_points_stand_when_a_player_is_deleted_or_merged_and_reverify_finds_a_change(players):
    a, b, c = players
    evening = Evening(1, *players)
    evening.start()
    for player, moves in ((a, None), (b, 40), (c, 1)):
        evening.play(player, moves)
    assert evening.shown()["status"] == "finished"
    call_command("reverify")
    Placing.objects.filter(rank=1).update(milliseconds=1)
    with pytest.raises(CommandError):
        call_command("reverify")
    a.post("/me/deletion")
    owner = account("Åse")
    c.sign_in("Åse")
    while retention.clear_some():
        pass
    assert evening.table("points") == [("B", 67), ("Åse", 34)]
    assert [(row["rank"], row["points"]) for row in evening.shown()["rounds"][0]["standings"]] == [
        (2, 67),
        (3, 34),
    ]
    export = owner.get("/me/data").json()
    assert (export["rounds"][0]["points"], export["tournaments"][0]["name"]) == (34, "Lunch")
    assert [each["name"] for each in evening.host.get("/me/data").json()["tournaments_hosted"]] == ["Lunch"]


@pytest.mark.parametrize(("moves", "kept"), [((None, 0), 0), ((0, None), 1), ((1, None), 1)])
@pytest.mark.parametrize("is_closed", [False, True])
def test_one_who_joined_on_two_devices_keeps_the_game_that_they_played(players, moves, kept, is_closed):
    phone, laptop, rival = players
    evening = Evening(1, *players)
    evening.start()
    games = [evening.play(*each)["id"] for each in zip((phone, laptop), moves, strict=True)]
    if is_closed:
        evening.play(rival, 2)
        assert evening.shown()["status"] == "finished"
    departures.absorb(Player.objects.get(id=phone.id), Player.objects.get(id=laptop.id))
    if not is_closed:
        evening.play(rival, 2)
    assert (evening.attempt(laptop), evening.table("points")[0]) == (games[kept], ("B", 100))
    call_command("reverify")


def test_a_short_view_has_the_top_and_ones_own_row(players):
    evening = Evening(1, *players)
    shown = evening.shown(players[2], top=1)
    assert ([row["player"]["name"] for row in shown["standings"]], shown["players"]) == (["A", "C"], 3)


def test_names_stay_text_in_the_csv_file():
    names = {"=1+1": "'=1+1", "<b>": "<b>", "x;@A1": "x;'@A1", 'Å, "Ø"': 'Å, "Ø"', "-2": "'-2"}
    evening = Evening(2, *map(guest, names))
    text = Visitor().get(f"{evening.path}/results.csv").content.decode("utf-8-sig")
    head, *rows = csv.reader(text.splitlines())
    assert head[-2:] == ["round_1", "round_2"]
    assert [row[1] for row in rows] == list(names.values())


def test_the_csv_file_has_each_rounds_share_of_the_tie_breaks(players, clock):
    a, b, _ = players
    evening = Evening(3, a, b)
    for winner, idle, seconds in ((a, b, 20), (b, a, 10)):
        evening.start()
        clock.shift(timedelta(seconds=seconds))
        evening.play(winner, None)
        evening.play(idle, 0)
    assert Visitor().get(f"{evening.path}/results.csv").content.decode("utf-8-sig").splitlines() == [
        "rank,player,points,first_places,milliseconds,rank_1,rank_2,rank_3,"
        "milliseconds_1,milliseconds_2,milliseconds_3,round_1,round_2,round_3",
        "1,B,100,1,610000,,1,,600000,10000,,0,100,",
        "2,A,100,1,620000,1,,,20000,600000,,100,0,",
    ]


def test_a_name_is_kept_whole_or_refused_with_the_limit():
    host, rounds = guest(), [{"game": "yukon", "minutes": 1}]
    made = host.post("/tournaments", name="Å" * 30, rounds=rounds).json()
    assert host.get(f"/tournaments/{made['id']}").json()["name"] == "Å" * 30
    refused = host.post("/tournaments", name="Å" * 31, rounds=rounds)
    assert (refusal(refused), "at most 30" in refused.json()["detail"]) == ((422, "bad_name"), True)


def test_a_round_that_cannot_be_scored_holds_up_no_other(players):
    broken, sound = Evening(1, players[0]), Evening(1, players[1])
    for evening, player in zip((broken, sound), players, strict=False):
        evening.start()
        evening.play(player, 1)
    first = Round.objects.order_by("id").first()
    Placing.objects.create(
        round=first, entrant=first.tournament.entrants.get(), rank=1, points=1, milliseconds=1
    )
    with pytest.raises(IntegrityError):
        jobs.tend_rounds()
    assert [each.status for each in Round.objects.order_by("id")] == ["running", "finished"]
