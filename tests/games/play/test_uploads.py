import json
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from games.deals import dailies, pool, public
from games.deals.kinds import Kind
from games.deals.public_jobs import renew_public_deals
from games.deals.spare_jobs import FAIR_SPARES
from games.models import Attempt, Deal, Entry
from games.play import in_progress, uploads
from games.robots.levels import Grade
from games.rules.registry import GAMES, rules_for
from kabal_site import lanes
from leaderboard.models import Result
from portal import counting, retention, tallies
from tests.games.contests.test_at_once import at_once
from tests.support.client import Visitor, account, guest, refusal
from tests.support.games import SEED, hinted_line

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
LINE = hinted_line()
YUKON = rules_for("yukon")
NOON = datetime(2027, 1, 14, 11, tzinfo=UTC)
DAY = timedelta(days=1)


def upload(player, moves=LINE, **changes):
    times = [1000 * (n + 1) for n in range(len(moves))]
    game = {"key": "0123456789abcdef", "game": "yukon", "seed": SEED, "started_at": "2027-01-10T12:00:00Z"}
    return player.post("/attempts/offline", **game | {"moves": moves, "times": times} | changes)


def stock(count, grade=Grade.EASY, name="spare"):
    Deal.objects.bulk_create(
        Deal.of(YUKON, f"{name}{n}", Kind.SPARE, grade=grade, par=90) for n in range(count)
    )


def offered():
    while renew_public_deals():
        pass
    return [deal["seed"] for deal in Visitor().get("/deals").json()["deals"]]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_replayed_and_stored_once(game):
    player, log = guest(), ["hint", *hinted_line(game)[:5], "resign"]
    first, second = upload(player, log, game=game), upload(player, log, game=game)
    assert (first.status_code, second.status_code) == (201, 200)
    assert first.json() == second.json()
    assert first.json()["offline"]
    attempt = Attempt.objects.get()
    assert (attempt.verified, attempt.ranked, attempt.milliseconds) == (True, False, 6000)
    assert player.get(f"/attempts/{attempt.id}/record").json()["moves"] == log
    call_command("reverify")


def test_it_is_not_stored_again_after_signing_in_and_goes_with_its_player():
    owner, device = account("Kari"), guest()
    first = upload(device).json()
    assert device.sign_in("Kari").status_code == 200
    again = upload(device)
    assert (again.status_code, again.json()["id"], again.json()["player"]["id"]) == (
        200,
        first["id"],
        owner.id,
    )
    [exported] = json.loads(owner.get("/me/data").getvalue())["games"]
    assert (exported["offline"], len(exported["log"])) == (True, len(LINE))
    leaver = guest()
    upload(leaver, key="another-key")
    assert leaver.post("/me/deletion").status_code == 204
    assert list(Attempt.objects.values_list("id", flat=True)) == [first["id"]]


def test_of_two_tabs_that_send_at_once_the_second_gets_the_first_ones(monkeypatch):
    player, judged = guest(), uploads._judged

    def overtaken(game):
        monkeypatch.undo()
        assert upload(player).status_code == 201
        return judged(game)

    monkeypatch.setattr(uploads, "_judged", overtaken)
    assert upload(player).status_code == 200
    assert (Attempt.objects.count(), Deal.objects.count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_processes_that_get_the_same_game_at_once_store_it_once():
    if connection.vendor != "postgresql":
        pytest.skip("SQLite's writers take turns.")
    player = guest()
    replies = at_once(*[partial(upload, player)] * 4)
    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 201]
    assert Attempt.objects.get().verified
    assert (Deal.objects.count(), Entry.objects.count()) == (1, len(LINE))


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"moves": [*LINE[:3], "f1-f2", "resign"]}, "illegal_move"),
        ({"moves": [LINE[0], "timeout"]}, "illegal_move"),
        ({"moves": LINE[:3]}, "not_finished"),
        ({"moves": []}, "not_finished"),
        ({"moves": ["hint"] * 10_002}, "too_large"),
        ({"moves": ["dance"]}, "unreadable"),
        ({"game": "chess"}, "unreadable"),
        ({"times": [1]}, "invalid_request"),
        ({"moves": ["resign"], "times": [None]}, "invalid_request"),
        ({"key": "1"}, "invalid_request"),
    ],
)
def test_what_does_not_hold_is_refused_whole(changes, code):
    assert refusal(upload(guest(), **changes)) == (422, code)
    assert [model.objects.count() for model in (Attempt, Deal, Entry)] == [0, 0, 0]


def test_a_failure_halfway_leaves_nothing_and_the_next_try_is_new(monkeypatch):
    player, insert = guest(), uploads.insert_entries
    with monkeypatch.context() as patch:
        patch.setattr(uploads, "insert_entries", lambda entries: insert(entries[:9]) or 1 / 0)
        with pytest.raises(ZeroDivisionError):
            upload(player)
    assert [model.objects.count() for model in (Attempt, Deal, Entry)] == [0, 0, 0]
    assert upload(player).status_code == 201


def test_uploads_have_a_rate_and_do_not_share_the_threads_of_moves(settings):
    player, settings.RATE_LIMITS = guest(), True
    statuses = [upload(player, ["resign"] * 10_000).status_code for _ in range(15)]
    assert statuses == [422] * 14 + [429]
    assert lanes.lane_for("POST", "/api/v1/attempts/offline") is lanes.writing


@pytest.mark.parametrize(
    "started_at", ["1970-01-01T00:00:00Z", "9999-12-31T23:59:59-12:00", "0001-01-01T00:00:00+14:00", 0, None]
)
def test_a_wrong_clock_loses_no_game(started_at):
    times = [2000, -5e12, -5e12 + 1000.4, -6e12, 1e300]
    assert upload(guest(), [*LINE[:4], "resign"], started_at=started_at, times=times).status_code == 201
    attempt = Attempt.objects.get()
    assert (attempt.verified, attempt.changed_at, attempt.milliseconds) == (True, NOON, 3000)
    assert attempt.started_at == NOON - timedelta(minutes=15, seconds=3)
    assert not in_progress.in_play()


def test_it_counts_on_its_day_sets_no_record_and_is_marked_wherever_its_time_is():
    player = guest()
    won = upload(player).json()
    [game] = counting.games_of(player.id)
    [tally] = tallies.tallies([game])
    assert game.ended_at.day == 10
    assert (tally.games, tally.wins, tally.fastest, tally.shortest) == (1, 1, None, None)
    result = player.page(f"/games/{won['id']}/result").text
    assert "Device's time" in result
    assert "by the device&#x27;s clock" in result
    assert "Device's time" in player.page(f"/games/{won['id']}").text
    assert "Played offline" in player.page(f"/players/{player.id}").text
    assert refusal(guest().post("/matches", against=won["id"])) == (403, "no_recording")
    assert "Solved in" not in player.page(f"/practice/deal/{won['id']}").text


def test_three_games_of_which_one_comes_twice_raise_every_count_by_three():
    player = guest()

    def counts():
        [tally] = player.page(f"/players/{player.id}").context["tallies"]
        exported = json.loads(player.get("/me/data").getvalue())["games"]
        return (
            tally.games,
            tally.wins,
            len(player.get(f"/players/{player.id}").json()["games"]),
            len(exported),
        )

    upload(player)
    assert counts() == (1, 1, 1, 1)
    assert [upload(player, key=letter * 8).status_code for letter in "aabc"] == [201, 200, 201, 201]
    assert counts() == (4, 4, 4, 4)


def test_a_right_guess_at_a_secret_seed_is_answered_as_any_other_seed(daily):
    stock(1)
    Deal.objects.update(grade=Grade.EASY, par=90)
    player, secret = guest(), set(Deal.objects.values_list("id", flat=True))
    for seed in (daily.seed, "spare0", "wrong"):
        reply = upload(player, ["resign"], seed=seed).json()
        assert (reply["kind"], reply["grade"], reply["par"], reply["date"]) == ("practice", None, None, None)
    assert not Attempt.objects.filter(deal__in=secret)
    assert not Result.objects.exists()
    assert player.get(f"/players/{player.id}").json()["streak"] == 0


def test_public_deals_leave_spares_for_races_and_are_renewed_one_a_day(clock):
    left = FAIR_SPARES[Grade.EASY] // 2
    stock(left + 1)
    assert offered() == ["spare0"]
    stock(10, name="more")
    assert offered() == ["spare2", "spare1", "spare0"]
    clock.shift(DAY)
    assert offered() == ["spare3", "spare2", "spare1"]
    assert pool.take(YUKON, Kind.RACE).seed == "spare4"
    assert pool.second_hand(YUKON, Grade.EASY, guest().id) is None
    assert not Visitor().get("/deals").cookies


def test_a_public_deal_gives_its_grade_and_par_for_a_year(clock):
    stock(2)
    for _ in range(2):
        public.publish(YUKON, Grade.EASY)
    Deal.objects.update(is_on_offer=False)
    clock.shift(300 * DAY)
    retention.clear_some()
    reply = upload(guest(), ["resign"], seed="spare0").json()
    assert (reply["grade"], reply["par"], reply["seed"]) == ("easy", 90, "spare0")
    Deal.of(YUKON, "unplayed", Kind.PRACTICE).save()
    clock.move_to(timezone.now() + 100 * DAY)
    while retention.clear_some():
        pass
    assert list(Deal.objects.values_list("seed", flat=True)) == ["spare0"]
    assert Deal.objects.get().published_on < dailies.today()
