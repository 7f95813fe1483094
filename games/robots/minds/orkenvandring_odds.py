"""The odds that master wins Ørkenvandring after a shuffle, by the runs that the shuffle leaves alone.

More cards placed is not always better: a full row's gap is of no use, so four runs of nine are won in the
next round more than three times as often as two of twelve and two of six.

The weights are logistic fits to 30,000 searched shuffles. Those for one redeal fit the wins, and each later
row fits a win or else the best odds, by the row before, among the stuck positions that could be reached.
"""

import math

import numpy as np

from games.rules.base import Rules
from games.solver.compiled import Array

LONGEST_RUN = 12
# Log odds in hundredths, with a row for each number of redeals left. First for a run of each length.
BY_RUN = np.array(
    [
        [-1, -26, -23, -20, -12, -14, -13, -18, -20, -30, -44, -79, -152],
        [33, 7, 11, 17, 24, 26, 30, 30, 26, 11, -19, -62, -118],
        [65, 40, 47, 55, 66, 72, 76, 74, 64, 42, 10, -31, -82],
        [100, 77, 89, 101, 112, 119, 121, 116, 103, 80, 52, 8, -43],
    ]
)
# Then for each card by which those left to place are fewer than each of the marks.
MARKS = np.array([24, 12, 6])
BY_MARK = np.array([[14, 25, 67], [18, 34, 80], [21, 44, 112], [23, 61, 90]])
FOR_TWO_DECKS = 200


def redeals_left(rules: Rules, used: int) -> int:
    """As far as the weights tell them apart."""
    return sum(rules.has_redeal(used + more) for more in range(len(BY_RUN)))


def log_odds(runs: Array, redeals: int) -> Array:
    """For each row of `runs`, in hundredths. They are whole numbers, so all machines rank them alike."""
    decks = runs.shape[1] // 4
    short = np.maximum(0, decks * MARKS - (LONGEST_RUN - runs).sum(axis=1, keepdims=True))
    total = BY_RUN[redeals - 1, runs].sum(axis=1) + short @ BY_MARK[redeals - 1]
    odds: Array = total // decks + FOR_TWO_DECKS * (decks - 1)
    return odds


def best_chance(runs: Array, redeals: int) -> float:
    if not redeals or not len(runs):
        return 0
    return round(1 / (1 + math.exp(-log_odds(runs, redeals).max() / 100)), 4)
