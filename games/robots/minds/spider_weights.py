"""Spider's fitted numbers."""

from games.robots.minds.spider_judgement import Judgement, Taste
from games.solver.kernels.spider_prices import Weights, prices_of

# By phase. Tuned by playing two-suit deals with the weights nudged at random, and following the nudges that
# won more often and in fewer moves.
JUDGEMENTS = (
    Judgement(
        prices_of(Weights(6, 154, 70, 26, 57, -30, -4, 1, 20, 64, 7, 5, 9, 59, 15, 106, 0, 0, 0)),
        Taste(54, 19, 4, -5, 6, 2, 2, 0, 1, 2, 1, 25, 92, 203, 55, 11, 59, 0, 0, 36),
    ),
    Judgement(
        prices_of(Weights(6, 235, 96, 39, 43, -55, 10, 4, -35, 14, -5, -3, -2, 71, 18, 174, 40, 30, 0)),
        Taste(29, 12, -8, 18, 15, 13, -4, -2, 6, 2, 1, 10, 124, 114, 46, 27, 89, 76, 4, 35),
    ),
    Judgement(
        prices_of(Weights(6, 250, 78, 45, 40, -67, -8, 0, -36, 22, -7, -15, 0, 61, 14, 218, 40, 30, 0)),
        Taste(23, 29, 0, -2, 8, 0, -11, -4, 10, 7, -1, 15, 127, 144, 20, 31, 61, 24, 2, 18),
    ),
)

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
