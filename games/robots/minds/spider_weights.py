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
        (346807, -36, -2090, -5984, -1655),
        (380040, -34, -1837, 11466, -1779),
        (370876, -34, -2712, 15285, -1253),
        (448838, -36, -2357, 7941, -2542),
        (530198, -39, -2560, -4422, -3394),
    ),
    2: (
        (233848, -37, -3080, 4005, 124),
        (247320, -30, -3170, 4388, 7),
        (321041, -22, -3573, 1894, -1313),
        (442587, -23, -3286, 381, -3416),
        (505327, -28, -3193, 2292, -4865),
    ),
    4: (
        (301147, -51, -2984, -9980, -489),
        (258605, -55, -1943, -12675, 134),
        (241093, -59, -1119, -18353, -268),
        (996566, -51, -1989, -3766, -12201),
        (194185, -33, -3423, 2725, 0),
    ),
}
