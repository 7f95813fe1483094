"""Plays any game plainly, until it has a mind of its own."""

import numpy as np

from games.robots.levels import Level
from games.robots.mind import Mind
from games.robots.worlds import imagined
from games.rules.game import replay
from games.rules.hints import suggest
from games.solver.hints import _plan_blindly
from games.solver.search import search


class StandIn(Mind):
    worlds = 8

    def plan(self, known, level):
        return _plan_blindly(known).moves if level == Level.MASTER else tuple(filter(None, [suggest(known)]))

    def outcomes(self, known, lines, worlds):
        games = list(imagined(known, worlds))
        found = [[search(replay(game, line), 8).verdict == "winnable" for game in games] for line in lines]
        return np.array(found, float)
