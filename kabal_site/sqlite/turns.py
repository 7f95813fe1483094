import threading
from collections import deque


class Turns:
    """A lock that is handed on in the order in which it was asked for."""

    def __init__(self) -> None:
        self.guard = threading.Lock()
        self.queue: deque[threading.Event] = deque()  # The first has the turn.

    def take(self, seconds: float) -> bool:
        called = threading.Event()
        with self.guard:
            self.queue.append(called)
            if len(self.queue) == 1:
                return True
        called.wait(seconds)
        with self.guard:
            if not called.is_set():
                self.queue.remove(called)
            return called.is_set()

    def hand_on(self) -> None:
        with self.guard:
            self.queue.popleft()
            if self.queue:
                self.queue[0].set()
