"""A proof of loss by trying every position, depth first.

A beam proves a loss only if its widest layer fits, and starts anew each time it widens. This has no width,
and goes on from where it stopped.
"""

import time

from games.solver.beam import Layer
from games.solver.compiled import WON, new_table
from games.solver.kernel import Kernel

BATCH = 600  # Positions for each call of the kernel.
# The table takes 32 MB. Far past its size it forgets so much that the search might never end.
REMEMBERED, MOST_TRIED = (1 << 21) - 1, 6_000_000
MOST_WAITING = 500_000


class Proof:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel, self.seen = kernel, new_table(REMEMBERED)
        self.children = Layer.with_room_for((BATCH + 1) * kernel.most_moves, kernel.size)
        self.stack = [kernel.pack(kernel.game.position)[None]]
        self.tried, self.waiting, self.has_failed = 0, 1, False

    def is_complete_after(self, effort: int, deadline: float) -> bool:
        """Tries about so many more positions, the most promising first, since a win ends the work too."""
        until = self.tried + effort
        while self.stack and not self.has_failed and self.tried < until and time.monotonic() < deadline:
            batch = self.stack.pop()
            if len(batch) > BATCH:
                self.stack.append(batch[:-BATCH].copy())
                batch = batch[-BATCH:]
            parents = self.children._replace(positions=batch)
            _, filled = self.kernel.expand(parents, 0, self.children, 0, self.seen)
            values = self.children.values[:filled]
            if filled:
                self.stack.append(self.children.positions.take(values.argsort(), axis=0))
            self.tried, self.waiting = self.tried + len(batch), self.waiting + filled - len(batch)
            self.has_failed = WON in values[-1:] or self.tried > MOST_TRIED or self.waiting > MOST_WAITING
        return not self.stack
