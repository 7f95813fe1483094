import threading
from collections import deque


class Turns:
    """A lock that is handed on in the order in which it was asked for, but to the urgent first."""

    def __init__(self) -> None:
        self.guard = threading.Lock()
        self.queue: deque[threading.Event] = deque()  # The first has the turn.
        self.urgent = 0  # How many of those right behind it are urgent.

    def take(self, seconds: float, *, urgent: bool = False) -> bool:
        called = threading.Event()
        with self.guard:
            if not self.queue:
                self.queue.append(called)
                return True
            self.urgent += urgent
            self.queue.insert(self.urgent if urgent else len(self.queue), called)
        called.wait(seconds)
        with self.guard:
            if not called.is_set():
                self.queue.remove(called)
                self.urgent -= urgent
            return called.is_set()

    def hand_on(self) -> None:
        with self.guard:
            self.queue.popleft()
            if self.queue:
                self.urgent = max(0, self.urgent - 1)
                self.queue[0].set()
