"""What each feature of `klondike_values` is worth.

The quick player made two different choices in the same world, and only one of them won. The weights are a
logistic regression on tens of thousands of such pairs, in thousandths of the log odds.
"""

import numpy as np

from games.solver.compiled import Array

# The columns: drawing one and drawing three with endless redeals, and then the same with few.
WEIGHTS = np.array(
    [
        (523, 237, 94, 67),  # Cards under the one that moves
        (-165, -68, -9, -5),  # The same, times the cards face down
        (-213, -95, -148, -49),  # Moves in the way
        (-61, 45, 97, 53),  # Cards up
        (-357, -161, -130, -31),  # Empty columns
        (-295, -102, -11, -98),  # Crowded cards face down
        (127, -14, -142, -47),  # The low ones of those
        (-78, -68, -41, -28),  # Crowded cards in the stock
        (-58, 51, 83, -17),  # Cards face down that fit on those
        (-72, 15, -32, 39),  # Cards under crowded heads
        (3, -77, -59, -126),  # The same, for heads that cannot move soon
        (48, 29, 49, 29),  # Cards under heads that can move now
        (25, 7, -33, -11),  # Cards under heads that can move soon
        (-50, -173, -118, -80),  # Whether there are none
        (45, 41, -64, 27),  # Heads that can move soon
        (114, 21, 55, -26),  # Cards face down that could move soon
        (60, -65, -377, -120),  # Cards in the stock
        (-40, -37, -143, -223),  # Their square
        (-118, 80, 88, 129),  # Those times the cards face down
        (0, 0, 323, 243),  # Those times the redeals left
        (0, 1, -94, -38),  # Cards in the waste
        (0, -39, 87, 24),  # Cards in reach
        (-20, 136, 179, -96),  # Whether one of them can be played
        (105, 173, 309, 226),  # The same, counting up to two
        (0, 79, 0, -25),  # The same, in a fresh pass
        (0, 47, 87, 146),  # Cards in reach once one is played
        (0, -66, -160, -103),  # Cards that could go up, but are still out of reach
    ],
    np.int64,
)


def weights_for(draw: int, *, endless: bool) -> Array:
    return WEIGHTS[:, (draw > 1) + 2 * (not endless)].copy()
