import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection

from games.models import Attempt, Entry
from games.play import snapshots
from games.rules.game import replay
from games.rules.registry import GAMES
from games.rules.view import view
from tests.support.client import Visitor, guest, refusal
from tests.support.games import SEED, dealt, hinted_line

pytestmark = pytest.mark.django_db


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def line(game):
    return hinted_line(game)


@pytest.fixture
def player():
    return guest()


@pytest.fixture
def attempt(player, game):
    return player.start(game=game, seed=SEED)


def replayed(game, log):
    return json.loads(json.dumps(view(replay(dealt(game), log))))


def stored(attempt):
    return tuple(
        Entry.objects.filter(attempt_id=attempt["id"]).order_by("index").values_list("text", flat=True)
    )


def test_a_whole_log_goes_the_way_of_one_move(player, attempt, game, line):
    last = player.play(player.play(attempt, line[0]), *line[1:])
    assert replayed(game, line).items() <= last.items()
    assert stored(attempt) == line


def test_moves_are_stored_in_canonical_form(player, attempt, line):
    player.play(attempt, f" {line[0].upper()} ", "Undo")
    assert stored(attempt) == (line[0], "undo")


def test_a_retry_after_a_lost_reply_is_logged_once(player, attempt, line):
    before = player.play(attempt, *line[:11])
    assert player.play(before, line[11]) == player.play(before, line[11])
    assert player.play(before, *line[11:13])["seq"] == 13
    assert stored(attempt) == line[:13]


def test_a_retry_is_safe_after_the_end(player, attempt, line):
    log = (*line[:-1], "resign")
    assert player.play(attempt, *log) == player.play(attempt, *log)


@pytest.mark.parametrize(("after", "moves"), [(0, ["hint"]), (2, ["undo"]), (10**30, [])])
def test_any_other_mismatch_is_out_of_date(player, attempt, after, moves, line):
    now = player.play(attempt, line[0])
    response = player.submit(attempt, *moves, after=after)
    assert refusal(response) == (409, "out_of_date")
    assert response.json()["attempt"] == now
    assert stored(attempt) == line[:1]


def test_entries_are_kept_up_to_the_first_illegal_one(player, attempt, line):
    player.play(attempt, line[0])
    response = player.submit(attempt, line[0], "undo", "undo", line[0])
    assert refusal(response) == (422, "illegal_move")
    assert response.json()["index"] == 2
    assert response.json()["attempt"]["seq"] == 2
    assert stored(attempt) == (line[0], "undo")


def test_only_the_server_calls_time(player, attempt):
    assert refusal(player.submit(attempt, "timeout")) == (422, "illegal_move")


def test_only_its_player_moves_in_a_game(attempt, line):
    response = guest().submit(attempt, line[0])
    assert refusal(response) == (403, "forbidden")
    assert "attempt" not in response.json()
    assert refusal(Visitor().submit(attempt, line[0])) == (401, "unauthorized")
    assert stored(attempt) == ()


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('{"after": 0, "moves": ["undo"', (400, "unreadable")),
        ("[" * 100_000, (400, "unreadable")),
        ("[]", (400, "unreadable")),
        (b"\xff\xff{", (400, "unreadable")),
        ('{"after": NaN, "moves": []}', (400, "unreadable")),
        ('{"after": true, "moves": []}', (422, "invalid_request")),
        ('{"after": -1, "moves": []}', (422, "invalid_request")),
        ('{"after": 0, "moves": [7]}', (422, "invalid_request")),
        ("", (422, "invalid_request")),
        ('{"after": 0, "moves": ["resign", "\\ud800\\u0000"]}', (422, "unreadable")),
        ('{"after": 0, "moves": [' + '"hint",' * 10_001 + '"hint"]}', (422, "too_large")),
        ('{"after": 0, "moves": ["resign"]}' + " " * 256 * 1024, (413, "too_large")),
    ],
    ids=range(12),
)
def test_a_malformed_submission_changes_nothing(player, body, expected):
    attempt = player.start(game="yukon")
    response = player.client.post(f"/api/v1/attempts/{attempt['id']}/moves", body, "application/json")
    assert refusal(response) == expected
    assert stored(attempt) == ()


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/attempts/nothing", (404, "not_found")),
        ("/nothing", (404, "not_found")),
        ("/attempts/a%00b", (400, "bad_request")),
        ("/players", (405, "method_not_allowed")),
        ("/dailies?date=0", (422, "invalid_request")),
        ("/dailies?date=9999-12-31", (404, "not_found")),
        ("/leaderboards/chess/2020-01-01", (404, "not_found")),
    ],
)
def test_every_error_is_a_problem_document(player, path, expected):
    assert refusal(player.get(path)) == expected


def test_a_retried_hint_is_the_stored_one(player, attempt, line):
    hinted = player.play(attempt, "hint")
    assert hinted["hint"] == line[0]
    assert hinted["moves"] == 3
    assert not hinted["clean"]
    Entry.objects.update(hint="t1-t2")
    assert player.play(attempt, "hint")["hint"] == "t1-t2"
    assert "hint" not in guest().get(f"/attempts/{attempt['id']}").json()


def test_time_runs_by_the_servers_clock_to_the_last_card_move(clock, player, game, line):
    attempt = player.start(game=game, seed=SEED)
    clock.shift(timedelta(seconds=60))
    attempt = player.play(attempt, *line[:5])
    clock.shift(timedelta(seconds=30))
    assert player.play(attempt, "undo", "hint", "resign")["milliseconds"] == 60_000


def test_a_game_goes_on_in_a_process_that_has_not_seen_it(player, attempt, game, line):
    attempt = player.play(attempt, *line[:9])
    snapshots.cache.games.clear()
    assert player.play(attempt, "undo", *line[8:])["piles"] == replayed(game, line)["piles"]


def test_a_move_reads_no_earlier_entry(player, attempt, django_assert_max_num_queries, line):
    attempt = player.play(attempt, *[line[0], "undo"] * 500)
    with django_assert_max_num_queries(7) as queries:
        player.play(attempt, line[0])
    assert not [query for query in queries if 'FROM "games_entry"' in query["sql"]]


def test_long_steps_come_in_pages(player, attempt, line):
    last = player.play(attempt, *[line[0], "undo"] * 600)
    first = player.get(f"/attempts/{attempt['id']}/steps").json()
    second = player.page(first["next"]).json()
    assert [len(page["moves"]) for page in (first, second)] == [1000, 200]
    assert [len(page["steps"]) for page in (first, second)] == [1001, 201]
    assert second["steps"][0] == first["steps"][-1]
    assert second["steps"][-1]["piles"] == last["piles"]
    assert second["next"] is None


def at_once(player, *calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call(Visitor(Authorization=f"Bearer {player.token}"))
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(response.status_code for response in pool.map(run, calls))


@pytest.mark.django_db(transaction=True)
def test_starts_at_once_give_one_attempt(daily, player, game):
    assert at_once(player, *[lambda tab: tab.post("/attempts", daily=game)] * 6) == [200] * 5 + [201]
    assert Attempt.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_of_moves_at_once_one_is_stored(player, attempt, line):
    calls = [lambda tab, move=move: tab.submit(attempt, move) for move in (line[0], "hint", "resign")]
    assert at_once(player, *calls) == [200, 409, 409]
    assert len(stored(attempt)) == 1
