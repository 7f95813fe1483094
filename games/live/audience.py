"""How many watch each game. Every process tells the others its own counts at each sweep."""

import time

FORGOTTEN_AFTER = 8


class Audience:
    def __init__(self) -> None:
        self.by_process: dict[str, tuple[float, dict[str, int]]] = {}

    def note(self, process: str, counts: dict[str, int]) -> bool:
        """Says whether any count has changed."""
        now, before = time.monotonic(), self._counts()
        living = {name: heard for name, heard in self.by_process.items() if now - heard[0] < FORGOTTEN_AFTER}
        self.by_process = living | {process: (now, counts)}
        return self._counts() != before

    def _counts(self) -> dict[str, dict[str, int]]:
        return {process: counts for process, (_, counts) in self.by_process.items() if counts}

    def of(self, attempt_id: str) -> int:
        return sum(counts.get(attempt_id, 0) for _, counts in self.by_process.values())


audience = Audience()
