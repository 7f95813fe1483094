"""A submission that raises, among others that share its commit."""

from contextlib import contextmanager

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from games.models import Attempt, Deal, Entry
from games.play import snapshots, submit
from games.play.submissions import Submission
from games.rules.registry import GAMES
from players.problems import Problem
from tests.support.client import guest, refusal

pytestmark = pytest.mark.django_db(transaction=True)
SECRET = "faulty-seed"
FAULTY = 2


@pytest.fixture(params=GAMES)
def batch(request):
    """Five players' first moves, each followed by a hint."""
    submissions = []
    for number in range(5):
        player = guest()
        attempt = player.start(game=request.param, seed=SECRET if number == FAULTY else f"sound-{number}")
        submissions.append(Submission(attempt["id"], player.id, 0, (attempt["legal"][0], "hint")))
    return submissions


def break_for_the_faulty_game(monkeypatch, module, name, from_seq=0):
    sound = getattr(module, name)

    def broken(game, *arguments, **options):
        if game.seed == SECRET and game.seq >= from_seq:
            raise KeyError(game.seed, game.position)
        return sound(game, *arguments, **options)

    monkeypatch.setattr(module, name, broken)


@contextmanager
def refusing_entries_of(attempt_id):
    """The database's own constraint refuses the second entry, after the first has been written."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"CREATE UNIQUE INDEX only_one ON games_entry (attempt_id) WHERE attempt_id = '{attempt_id}'"
        )
    yield
    with connection.cursor() as cursor:
        cursor.execute("DROP INDEX only_one")


def lengths(batch):
    return [Entry.objects.filter(attempt_id=each.attempt_id).count() for each in batch]


def codes(outcomes):
    return [outcome.refusal and outcome.problem().code for outcome in outcomes]


@pytest.mark.parametrize(
    ("module", "name", "from_seq", "kept"),
    [(submit, "play", 0, 0), (submit.Hint, "simple", 0, 1), (snapshots, "figures", 1, 0)],
    ids=["a move", "a hint", "the figures"],
)
def test_rules_that_raise_fail_one_submission_and_log_no_secret(
    batch, monkeypatch, caplog, module, name, from_seq, kept
):
    break_for_the_faulty_game(monkeypatch, module, name, from_seq)
    assert codes(submit.submit(batch)) == [None, None, "server_error", None, None]
    assert lengths(batch) == [2, 2, kept, 2, 2]
    assert [record.getMessage().splitlines()[-1] for record in caplog.records] == ["KeyError"]
    assert batch[FAULTY].attempt_id in caplog.text
    assert SECRET not in caplog.text


def test_a_row_that_the_database_refuses_fails_one_submission(batch):
    with refusing_entries_of(batch[FAULTY].attempt_id):
        assert codes(submit.submit(batch)) == [None, None, "server_error", None, None]
    assert lengths(batch) == [2, 2, 0, 2, 2]
    assert codes(submit.submit(batch)) == [None] * 5
    assert lengths(batch) == [2] * 5


def test_a_row_that_the_database_cannot_reach_has_only_its_player_try_again(batch):
    def unreachable(execute, sql, parameters, many, context):
        if batch[FAULTY].attempt_id in str(parameters):
            raise OperationalError("canceling statement due to lock timeout")
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(unreachable):
        assert codes(submit.submit(batch)) == [None, None, "try_again", None, None]
    assert lengths(batch) == [2, 2, 0, 2, 2]


def test_a_database_that_cannot_commit_is_tried_once_for_all(batch, monkeypatch):
    tries = []

    def commit():
        tries.append(1)
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch, pytest.raises(OperationalError):  # noqa: PT012
        patch.setattr(connection, "commit", commit)
        submit.submit(batch)
    assert len(tries) == 1
    assert lengths(batch) == [0] * 5


def test_the_sender_is_told_which_entry_failed_and_how_the_game_stands(monkeypatch):
    player = guest()
    attempt = player.start(game="yukon", seed=SECRET)
    break_for_the_faulty_game(monkeypatch, submit, "play", from_seq=1)
    response = player.submit(attempt, attempt["legal"][0], "undo")
    assert refusal(response) == (500, "server_error")
    assert response.json()["index"] == 1
    assert response.json()["attempt"]["seq"] == 1


def test_a_timeout_that_fails_is_left_for_later_and_the_others_are_stored(batch, monkeypatch):
    Attempt.objects.update(ranked=True)  # Their deals are not sealed, so they are overdue.
    Deal.objects.update(closes_at=timezone.now())
    break_for_the_faulty_game(monkeypatch, submit, "play")
    with pytest.raises(Problem):
        submit.time_out([each.attempt_id for each in batch])
    assert lengths(batch) == [1, 1, 0, 1, 1]
