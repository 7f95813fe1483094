"""Requests that have queued together share one reading, as a feed's listeners do."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from django.http import HttpRequest

Value = TypeVar("Value")

ARRIVED = "kabal.arrived"  # In a request's scope, by the monotonic clock.
KEPT = 8


class SharedReadings(Generic[Value]):
    """A request is given only a reading that began after it arrived, so it misses nothing from before."""

    def __init__(self) -> None:
        self.latest: dict[Hashable, tuple[float, Value]] = {}
        self.lock = threading.Lock()

    def get(self, request: HttpRequest, key: Hashable, read: Callable[[], Value]) -> Value:
        now = time.monotonic()
        arrived = getattr(request, "scope", {}).get(ARRIVED, now)
        if (known := self.latest.get(key)) and known[0] > arrived:
            return known[1]
        value = read()
        with self.lock:
            self.latest.pop(key, None)
            self.latest[key] = now, value
            if len(self.latest) > KEPT:
                del self.latest[next(iter(self.latest))]
        return value
