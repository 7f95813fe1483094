"""Scores, and the ranks that follow from an order. A daily's scores are stored, so their bits are fixed."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from games.rules.base import Rules
from games.rules.view import Figures

T = TypeVar("T")

MOST_PLACED, PLACED_UNIT = 255, 1 << 48


def by_progress(rules: Rules, figures: Figures) -> int:
    """More placed, then fewer hidden: as one number, lowest best."""
    return (MOST_PLACED - figures.placed) * PLACED_UNIT | figures.hidden << 40


def by_every_figure(rules: Rules, figures: Figures) -> int:
    """Those of the figures that the game ranks by. Each has the same bits in every game."""
    parts = {
        "placed": (MOST_PLACED - figures.placed) * PLACED_UNIT,
        "hidden": figures.hidden << 40,
        "clean": (not figures.clean) << 32,
        "redeals": figures.redeals << 16,
        "moves": figures.moves,
    }
    return sum(parts[name] for name in rules.figures)


def points_for(rank: int, field: int) -> int:
    """The share of the field that you beat or equal, so the first gets 100 and everyone gets some."""
    return math.ceil(100 * (field - rank + 1) / field)


def with_ranks(
    ordered: Iterable[T], key: Callable[[T], object], *, place: int = 1, rank: int | None = None
) -> Iterator[tuple[int, T]]:
    """Equal keys share a rank: 1, 1, 3. A later page gives its first row's `place` and `rank`."""
    shared, before = rank or place, None
    for number, row in enumerate(ordered, place):
        current = key(row)
        if number > place and current != before:
            shared = number
        before = current
        yield shared, row
