"""Spider's fitted numbers."""

from games.robots.minds.spider_judgement import Judgement, Taste
from games.solver.kernels.spider_prices import Weights, prices_of

# By phase. Tuned by playing two-suit deals with the weights nudged at random, and following the nudges that
# won more often and in fewer moves.
JUDGEMENTS = (
    Judgement(
        prices_of(Weights(6, 173, 86, 10, 51, -23, -1, 3, 16, 64, 4, 11, 8, 56, 10, 119, 0, 0, 0)),
        Taste(66, 10, 3, -5, 13, 2, 4, -3, 3, 3, 2, 31, 83, 197, 63, 12, 39, 0, 0, 33, 58, 15),
    ),
    Judgement(
        prices_of(Weights(6, 223, 90, 30, 37, -71, 11, 5, -35, 31, -12, -4, 14, 90, 34, 152, 40, 30, 0)),
        Taste(44, 18, -8, 16, 12, 13, -4, -2, 3, -1, 4, 6, 149, 103, 28, 26, 44, 114, 5, 41, 82, 14),
    ),
    Judgement(
        prices_of(Weights(6, 251, 76, 54, 55, -75, -13, -7, -45, 31, 1, -14, 1, 56, 17, 201, 40, 30, 0)),
        Taste(31, 20, -1, 3, -3, -6, -11, -6, 18, 6, 1, 8, 139, 146, 49, 34, 46, 22, 2, 19, 76, 14),
    ),
)

ODDS_UNIT = 1 << 16
# By the number of suits, and of rows left to deal: the weights of `signs_of`, fitted to who went on to win.
ODDS = {
    1: (
        (307614, -51, -1954, 28113, -361),
        (383951, -37, -2981, -1601, -668),
        (467799, -33, -3287, 2692, -1654),
        (503893, -24, -3217, -12841, -2490),
        (531165, -38, -4052, -6602, -1457),
    ),
    2: (
        (236241, -42, -2527, 2797, 55),
        (268771, -35, -2293, 3518, -440),
        (359386, -16, -3229, 1991, -2168),
        (376186, -13, -3500, 2272, -2733),
        (288134, -14, -3341, 1199, -1461),
    ),
    4: (
        (233040, -49, -3605, -33582, 139),
        (202449, -30, -4839, -10763, 201),
        (223369, -32, -2744, 1932, -685),
        (-6270, -17, -3173, -3212, 2080),
        (727862, -13, -2561, -5807, -11709),
    ),
}
