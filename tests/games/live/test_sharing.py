from itertools import count
from types import SimpleNamespace

from games.live import sharing
from games.live.sharing import ARRIVED, KEPT, SharedReadings


def test_a_reading_is_shared_only_with_those_who_came_before_it_began(monkeypatch):
    monkeypatch.setattr(sharing, "time", SimpleNamespace(monotonic=lambda: 10))
    readings, read = SharedReadings(), count().__next__

    def given(arrived, key="evening"):
        return readings.get(SimpleNamespace(scope={ARRIVED: arrived}), key, read)

    assert [given(8), given(9), given(10), given(9, "another")] == [0, 0, 1, 2]
    for key in range(KEPT):
        given(9, key)
    assert list(readings.latest) == list(range(KEPT))
