"""Pyramid. Only the order of the stock is unseen, and only until it has been turned through once.

Until then master tries each play in many orders. Those searches peek, but that flatters little, since the
cards come round again in an order that is known. After that it solves the game.
"""

import math
from collections.abc import Sequence

import numpy as np

from games.robots.levels import Level
from games.robots.mind import Line, Mind
from games.robots.minds import pyramid_habits
from games.robots.minds.pyramid_worlds import STAYING, endings_of, kernel_of
from games.robots.worlds import imagined, orders, unseen_cards
from games.rules.game import Game, legal_moves, play, replay
from games.rules.memory import Knowledge
from games.solver.beam import Beam
from games.solver.compiled import Array
from games.solver.kernels.pyramid import LEFT, MOVES, PyramidKernel, code_of

WORLDS, BATCH, WIDTH = 96, 12, 16
CLEAR = 1.5  # Standard errors by which a play must trail to be dropped.
# In moves: what a win is worth, or else a card.
WIN, CARD = 300, 100
REVIEW_WIDTH, OPEN_WIDTH, SHORT_WIDTH = 48, 4000, 1000


class PyramidMind(Mind):
    worlds = 160
    calibration = ((0, 0), (0.3, 0.34), (0.6, 0.66), (0.9, 0.93), (1, 1))

    def plan(self, known: Knowledge, level: Level) -> Line:
        if level != Level.MASTER:
            return pyramid_habits.club(known) if level == Level.CLUB else pyramid_habits.novice(known)
        game = next(imagined(known, 1))
        if len(unseen_cards(known)) > 1:
            return _by_sampling(game, _tails(known, WORLDS))
        return _short_win(game) or _most_cards(game)

    def outcomes(self, known: Knowledge, lines: Sequence[Line], worlds: int) -> Array:
        game = next(imagined(known, 1))
        reached = [replay(game, line) for line in lines]
        if len(unseen_cards(known)) <= 1:
            return np.array([[each.is_won or bool(_any_win(each))] for each in reached], float)
        tails = _tails(known, worlds)
        endings = np.array([endings_of(PyramidKernel(each), tails, REVIEW_WIDTH) for each in reached])
        return np.array(endings[..., STAYING] == 0, float)


def _tails(known: Knowledge, worlds: int) -> Array:
    tails: Array = np.array([*map(code_of, unseen_cards(known))])[orders(known, worlds)]
    return tails


def _by_sampling(game: Game, tails: Array) -> Line:
    plays = legal_moves(game)
    # A king is nobody's partner, so all that it can do is to be in the way.
    kings = [entry for entry in plays if "-" in entry]
    if kings or len(plays) == 1:
        return ((kings or plays)[0],)
    return _best_play(game, plays, tails, to_win=True) or _best_play(game, plays, tails[:BATCH], to_win=False)


def _best_play(game: Game, plays: list[str], tails: Array, *, to_win: bool) -> Line:
    """All start in the same worlds, and a play drops out once it clearly trails."""
    kernels = {entry: kernel_of(play(game, entry), to_win=to_win) for entry in plays}
    scores = {entry: np.empty(0, np.int64) for entry in plays}
    for start in range(0, len(tails), BATCH):
        for entry in scores:
            staying, spent = endings_of(kernels[entry], tails[start : start + BATCH], WIDTH).T
            cleared = game.rules.goal - game.placed - staying
            score = (staying == 0) * (WIN - spent) if to_win else CARD * cleared - spent
            scores[entry] = np.append(scores[entry], score)
        leader = max(scores, key=lambda entry: scores[entry].sum())
        scores = {entry: row for entry, row in scores.items() if not _is_clear(scores[leader] - row)}
        if len(scores) == 1:
            break
    return (leader,) if scores[leader].any() else ()


def _is_clear(leads: Array) -> bool:
    """The doubt is as if one more world had gone each way."""
    total, squares = int(leads.sum()), int((leads**2).sum())
    return total > CLEAR * math.sqrt(squares - total**2 / len(leads) + WIN**2)


def _any_win(game: Game) -> Line:
    return PyramidKernel(game).search(OPEN_WIDTH).moves


def _short_win(game: Game) -> Line:
    line = _any_win(game)
    return line and (PyramidKernel(game, short=True).search(SHORT_WIDTH, depth=len(line)).moves or line)


def _most_cards(game: Game) -> Line:
    kernel = kernel_of(game, to_win=False)
    beam = Beam(kernel, SHORT_WIDTH // 8, math.inf)
    layers = beam.layers(kernel.pack(game.position)[None], kernel.longest_line)
    *_, depth, row = min(
        ((state[LEFT] & kernel.pyramid).bit_count(), state[MOVES], depth, row)
        for depth, layer in enumerate(layers)
        for row, state in enumerate(layer.view(np.int64).tolist())
    )
    return kernel.write(beam.line_to(depth, row)[1])


MIND = PyramidMind()
