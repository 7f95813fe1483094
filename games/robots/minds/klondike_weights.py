"""What each feature of `klondike_values` is worth.

The quick player made two different choices in the same world, and only one of them won. The weights are a
logistic regression on tens of thousands of such pairs, in thousandths of the log odds.
"""

import numpy as np

from games.solver.compiled import Array

# The columns: drawing one and drawing three with endless redeals, and then the same with few.
WEIGHTS = np.array(
    [
        (523, 237, 198, 149),  # Cards under the one that moves
        (-165, -68, -54, -53),  # The same, times the cards face down
        (-213, -95, 42, -74),  # Moves in the way
        (-61, 45, 149, 110),  # Cards up
        (-357, -161, 50, 30),  # Empty columns
        (-295, -102, -71, -69),  # Crowded cards face down
        (127, -14, -43, -72),  # The low ones of those
        (-78, -68, -76, -38),  # Crowded cards in the stock
        (-58, 51, 23, -22),  # Cards face down that fit on those
        (-72, 15, -42, 54),  # Cards under crowded heads
        (3, -77, -79, -121),  # The same, for heads that cannot move soon
        (48, 29, 26, 27),  # Cards under heads that can move now
        (25, 7, -3, -7),  # Cards under heads that can move soon
        (-50, -173, 21, -114),  # Whether there are none
        (45, 41, -70, 22),  # Heads that can move soon
        (114, 21, 105, -40),  # Cards face down that could move soon
        (60, -65, -241, -283),  # Cards in the stock
        (-40, -37, -127, -147),  # Their square
        (-118, 80, 54, 93),  # Those times the cards face down
        (0, 0, 308, 275),  # Those times the redeals left
        (0, 1, -77, -49),  # Cards in the waste
        (0, -39, 140, -48),  # Cards in reach
        (-20, 136, 181, 179),  # Whether one of them can be played
        (105, 173, 191, 170),  # The same, counting up to two
        (0, 79, 0, 18),  # The same, in a fresh pass
        (0, 47, 140, 153),  # Cards in reach once one is played
        (0, -66, 121, -98),  # Cards that could go up, but are still out of reach
    ],
    np.int64,
)


def weights_for(draw: int, *, endless: bool) -> Array:
    return WEIGHTS[:, (draw > 1) + 2 * (not endless)].copy()
