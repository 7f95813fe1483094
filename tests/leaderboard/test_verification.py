import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from games.models import Attempt, Deal, Entry
from games.play import jobs, snapshots, verification
from games.rules.registry import GAMES
from leaderboard.daily import results
from leaderboard.models import Result
from tests.support.client import guest
from tests.support.games import hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()

TAMPERINGS = {
    "a changed move": lambda: Entry.objects.filter(index=3).update(text="t1-f1"),
    "an unreadable move": lambda: Entry.objects.filter(index=3).update(text="banana"),
    "a removed move": lambda: Entry.objects.filter(index=3).delete(),
    "a changed seed": lambda: Deal.objects.update(seed="another"),
    "a better figure": lambda: Attempt.objects.update(moves=1),
    "a better time": lambda: Entry.objects.update(milliseconds=5),
    "a better place": lambda: Result.objects.update(score=0),
    "another table": lambda: Result.objects.update(board="bots"),
    "other rules": lambda: Deal.objects.update(rules_version=2),
    "a removed result": lambda: Result.objects.all().delete(),
}


def test_reverify_passes_what_was_played(daily, capsys):
    for game in GAMES:
        guest().finish_daily(*hinted_line(game)[:40], "resign", game=game)
    call_command("reverify")
    assert f"All {len(GAMES)} games match" in capsys.readouterr().out


@pytest.mark.parametrize("tampering", TAMPERINGS)
def test_reverify_lists_what_was_tampered_with(daily, capsys, tampering):
    attempt = guest().finish_daily(*LINE)
    TAMPERINGS[tampering]()
    with pytest.raises(CommandError, match="1 of 1"):
        call_command("reverify")
    assert capsys.readouterr().out.startswith(attempt["id"])


def test_a_log_changed_during_play_is_not_ranked(daily):
    player = guest()
    attempt = player.finish_daily(*LINE[:-1])
    TAMPERINGS["a changed move"]()
    assert player.play(attempt, LINE[-1])["status"] == "won"  # The cached position knows no better.
    assert Result.objects.count() == 0
    assert Attempt.objects.get().verified is False


def test_a_damaged_log_does_not_stop_the_closing(daily, clock):
    guest().finish_daily(*LINE[:9])
    TAMPERINGS["a changed move"]()
    sound = guest().finish_daily(*LINE[:9])
    snapshots.cache.games.clear()
    clock.move_to(daily.closes_at)
    assert [jobs.close_deals(), jobs.verify_leftovers(), jobs.close_deals()] == [True, True, False]
    assert Result.objects.get().attempt_id == sound["id"]


def test_the_worker_ranks_a_game_that_a_dying_process_left_unverified(daily):
    guest().finish_daily(*LINE)
    Result.objects.all().delete()
    Attempt.objects.update(verified=None)
    assert [jobs.verify_leftovers(), jobs.verify_leftovers()] == [True, False]
    assert Result.objects.count() == 1


@pytest.fixture
def unverified(daily):
    ids = [guest().finish_daily(*LINE[:n], "resign")["id"] for n in range(1, 6)]
    Result.objects.all().delete()
    Attempt.objects.update(verified=None)
    return ids


def test_a_game_whose_replay_raises_is_refused_alone(unverified):
    damaged = Deal.objects.create(kind="practice", game="gone", rules_version=1)
    Attempt.objects.filter(id=unverified[2]).update(deal=damaged)
    verification.verify(unverified)
    assert Attempt.objects.get(id=unverified.pop(2)).verified is False
    assert set(Result.objects.values_list("attempt", flat=True)) == set(unverified)


def test_a_game_whose_result_cannot_be_stored_waits_alone(unverified):
    results.result_of(Attempt.objects.get(id=unverified[2])).save()
    with pytest.raises(IntegrityError):
        verification.verify(unverified)
    assert Attempt.objects.get(verified=None).id == unverified[2]
    assert Result.objects.count() == len(unverified)
