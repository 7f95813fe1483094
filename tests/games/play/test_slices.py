"""A long submission is stored in several commits, with the outcome of one."""

import pytest

from games import metrics
from games.models import Attempt
from games.play.slices import SLICE
from tests.support.client import guest, refusal
from tests.support.games import SEED, hinted_line

pytestmark = pytest.mark.django_db
LONG = (hinted_line()[0], "undo") * SLICE


def commits():
    return next(sample.value for sample in metrics.COMMITS.collect()[0].samples if "count" in sample.name)


@pytest.mark.parametrize(
    ("log", "slices"), [(LONG, 2), (("hint",) * 90 + ("resign",), 4)], ids=["moves", "hints"]
)
def test_a_long_log_takes_several_commits_and_can_be_repeated(log, slices):
    player, before = guest(), commits()
    attempt = player.start(game="yukon", seed=SEED)
    stored = player.play(attempt, *log)
    assert stored["seq"] == len(log)
    assert commits() - before == slices
    assert player.play(attempt, *log) == stored


def test_a_refusal_counts_from_the_start_of_the_whole_batch():
    player = guest()
    refused = player.submit(player.start(game="yukon", seed=SEED), *LONG, "undo", *LONG)
    assert refusal(refused) == (422, "illegal_move")
    assert refused.json()["index"] == len(LONG)
    assert Attempt.objects.get().seq == len(LONG)


def test_a_list_is_refused_by_its_length_before_its_items_are_read():
    player = guest()
    assert refusal(player.submit(player.start(game="yukon"), *[1] * 80_000)) == (422, "too_large")
