"""However late the press, it leads to the race that the others are in."""

import pytest

from games.contests import heats
from tests.support.client import guest, refusal
from tests.support.contests import race, stock

pytestmark = pytest.mark.usefixtures("db", "clock")


def rematch(player, path):
    reply = player.post(f"{path}/rematch").json()
    is_in = player.id in [row["player"]["id"] for row in reply["standings"]]
    return f"/races/{reply['id']}", reply["status"], is_in


@pytest.fixture
def series():
    """A race of three, and its rematch, which has started without the third."""
    host, rival, late = guest(), guest(), guest()
    first, _ = race(host, rival, late, undo=False)
    stock(2)
    assert not late.get(first).json()["rematch_waiting"]
    second, _, _ = rematch(host, first)
    assert late.get(first).json()["rematch_waiting"]
    rematch(rival, first)
    assert host.post(f"{second}/start").json()["undo"] is False
    assert not late.get(first).json()["rematch_waiting"]
    return first, second, host, late


def test_a_rematch_that_is_on_is_watched_or_returned_to(series):
    first, second, host, late = series
    assert rematch(late, first) == (second, "running", False)
    assert rematch(host, first) == (second, "running", True)


def test_a_rematch_of_the_rematch_is_joined(series):
    first, second, host, late = series
    third, _, _ = rematch(host, second)
    assert rematch(late, first) == (third, "waiting", True)


def test_after_a_finished_rematch_only_one_who_raced_calls_the_next(series, clock):
    first, second, host, late = series
    clock.shift(heats.LENGTH)
    assert rematch(guest(), first) == (second, "finished", False)
    assert refusal(guest().post(f"{second}/rematch")) == (403, "forbidden")
    third, status, is_in = rematch(late, first)
    assert (status, is_in) == ("waiting", True)
    assert rematch(host, second) == (third, "waiting", True)
