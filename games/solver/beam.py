"""Breadth-first search that keeps only the best positions at each depth.

It finds short lines, and a search that never had to drop a position has been exhaustive. Without a
deadline it goes the same way on every machine.
"""

import time
from collections.abc import Iterator
from typing import ClassVar, NamedTuple, Protocol

import numpy as np

from games.solver.compiled import WON, Array, compiled, new_table

# With the table and numba itself, these keep a process under 512 MB.
WIDEST = 200_000
WIDEST_BYTES = 128 * WIDEST
MOST_KEPT = 12_000_000
GUARD_ROWS = 256


class OutOfTime(Exception):
    pass


class Layer(NamedTuple):
    """Packed positions, each with its value, its parent's row, and the move from there."""

    positions: Array
    values: Array
    parents: Array
    moves: Array

    @classmethod
    def with_room_for(cls, count: int, size: int) -> "Layer":
        return cls(np.empty((count, size), np.uint8), *(np.empty(count, kind) for kind in ("f4", "i4", "u2")))

    def copy_of(self, rows: slice) -> "Layer":
        positions, values, parents, moves = self
        return Layer(positions[rows].copy(), values[rows].copy(), parents[rows].copy(), moves[rows].copy())


@compiled
def keep_best(layer: Layer, filled: int, width: int, worst: np.float32) -> None:
    """Moves the `width` best rows to the front, in order. `worst` is the value of the last of them.

    Of the rows that tie with it, evenly spaced ones are kept. numpy's choice would depend on the processor.
    """
    positions, values, parents, moves = layer
    places, tied = width, 0
    for row in range(filled):
        places -= values[row] > worst
        tied += values[row] == worst
    kept = due = 0
    for row in range(filled):
        due += places * (values[row] == worst)
        if due >= tied:
            due -= tied
        elif values[row] <= worst:
            continue
        if kept < row:
            source, target = positions[row], positions[kept]
            for index in range(len(source)):
                target[index] = source[index]
            values[kept], parents[kept], moves[kept] = values[row], parents[row], moves[row]
        kept += 1


class Expander(Protocol):
    """The part of a `Kernel` that a beam uses."""

    most_moves: ClassVar[int]
    size: int

    def value(self, packed: Array) -> float: ...

    def expand(
        self, parents: Layer, start: int, children: Layer, filled: int, seen: Array
    ) -> tuple[int, int]: ...


class Beam:
    def __init__(self, kernel: Expander, width: int, deadline: float) -> None:
        self.kernel, self.width, self.deadline = kernel, width, deadline
        self.seen = new_table(100 * width)
        # Compiled code checks no index, so rows that the kernel is not told of catch its overflow.
        rows = 3 * width + 2 * kernel.most_moves
        self.children = Layer(
            *(column[:rows] for column in Layer.with_room_for(rows + GUARD_ROWS, kernel.size))
        )
        self.history: list[tuple[Array, Array]] = []
        self.exhaustive, self.won = True, False

    def layers(self, positions: Array, deepest: int) -> Iterator[Array]:
        """The positions at each depth, from these roots. A win ends it, as row 0 of the last layer."""
        layer = Layer.with_room_for(len(positions), self.kernel.size)
        layer.positions[:], layer.values[:] = positions, [self.kernel.value(root) for root in positions]
        kept = 0
        while len(layer.positions):
            yield layer.positions
            if self.won:
                return
            if len(self.history) >= deepest:
                self.exhaustive = False
                return
            # A wide beam narrows as its history fills up, so that it still gets to the end.
            self.width = max(1, min(self.width, (MOST_KEPT - kept) // 20))
            layer = self._next(layer)
            self.history.append((layer.parents, layer.moves))
            kept += len(layer.positions)

    def _next(self, parents: Layer) -> Layer:
        start = filled = 0
        while True:
            if time.monotonic() > self.deadline:
                raise OutOfTime
            start, filled = self.kernel.expand(parents, start, self.children, filled, self.seen)
            if filled > len(self.children.values):
                raise RuntimeError("A position has more moves than its kernel says that any can have.")
            if filled and self.children.values[filled - 1] == WON:
                self.won = True
                return self.children.copy_of(slice(filled - 1, filled))
            if filled > self.width:
                ranked = self.children.values[:filled].copy()
                ranked.partition(-self.width)
                keep_best(self.children, filled, self.width, ranked[-self.width])
                filled, self.exhaustive = self.width, False
            if start == len(parents.values):
                return self.children.copy_of(slice(filled))

    def line_to(self, depth: int, row: int) -> tuple[int, list[int]]:
        """The root that a position came from, and the moves from there."""
        line = []
        for parents, moves in reversed(self.history[:depth]):
            line.append(int(moves[row]))
            row = int(parents[row])
        return row, line[::-1]
