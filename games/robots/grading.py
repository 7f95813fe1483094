"""Finding fair deals: those that a robot wins, so that a clean win needs no peek."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from games.robots.levels import GRADE_OF, Grade, Level
from games.robots.mind import Line
from games.robots.playing import autoplay
from games.rules.base import Rules
from games.rules.game import deal
from games.rules.shuffle import random_seed
from games.solver.picking import Pick, pick
from games.solver.search import warm_up

# A turn is bounded, so that its caller can go on to another game or grade.
SEEDS_A_TURN = 10
LEFTOVERS_A_GRADE = 12


class Found(NamedTuple):
    """A winnable deal. A fair one has a grade, and the logs of the robots that have played it."""

    pick: Pick
    grade: Grade | None
    logs: Mapping[Level, Line]


class Trial:
    """The robots' games on one seed, each played when it is first asked about."""

    def __init__(self, rules: Rules, seed: str) -> None:
        self.rules, self.seed = rules, seed
        self.logs: dict[Level, Line] = {}
        self._winners: set[Level] = set()

    def is_won_by(self, level: Level) -> bool:
        if level not in self.logs:
            plays = list(autoplay(deal(self.rules, self.seed), level))
            self.logs[level] = tuple(entry for entry, _game in plays)
            if plays and plays[-1][1].is_won:
                self._winners.add(level)
        return level in self._winners

    def grade_if_fair(self) -> Grade:
        """It spares master, who takes far longer than the others."""
        *weaker, strongest = Level
        return GRADE_OF[next(filter(self.is_won_by, weaker), strongest)]


class Sieve:
    """Sorts one game's seeds by grade. What one search leaves over, the next gets for nothing.

    Threads may share it, and no seed is handed out twice.
    """

    def __init__(self, rules: Rules, new_seed: Callable[[], str] = random_seed) -> None:
        self.rules, self.new_seed = rules, new_seed
        self._leftovers = {grade: deque[Trial](maxlen=LEFTOVERS_A_GRADE) for grade in Grade}

    def find(self, grade: Grade | None, effort: int, *, for_a_daily: bool = False) -> Found | None:
        """One turn, in which master and the solver get one seed at most. With no grade, any winnable deal.

        All three robots play a daily, and master must win it.
        """
        if grade is None:
            return self._solved(Trial(self.rules, self.new_seed()), None, effort)
        trial = self._candidate(grade)
        if trial is None or ((for_a_daily or grade == Grade.HARD) and not trial.is_won_by(Level.MASTER)):
            return None
        if for_a_daily:
            trial.is_won_by(Level.CLUB)
        return self._solved(trial, grade, effort)

    def _candidate(self, grade: Grade) -> Trial | None:
        try:
            return self._leftovers[grade].popleft()
        except IndexError:
            for _ in range(SEEDS_A_TURN):
                trial = Trial(self.rules, self.new_seed())
                if trial.grade_if_fair() == grade:
                    return trial
                self._leftovers[trial.grade_if_fair()].append(trial)
        return None

    def _solved(self, trial: Trial, grade: Grade | None, effort: int) -> Found | None:
        warm_up(self.rules)
        picked = pick(self.rules, [trial.seed], effort)
        return Found(picked, grade, trial.logs) if picked else None
