"""A stand-in's game as a function of the clock, so that nothing has to run while it plays."""

import random
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from games.contests import heats
from games.contests.matches.ladder import RUNGS
from games.contests.standings import Effort
from games.models import Attempt, Match, RobotGame, opening
from games.play.verification import logs_of
from games.rules.base import Rules
from games.rules.game import Game, deal, play, steps
from games.rules.notation import DRAW, ENDINGS, HINT, RESIGN, is_play
from games.rules.view import figures

LIMIT = heats.LENGTH // timedelta(milliseconds=1)
FIRST_LOOK = 3000
# Of an ordinary move's time: a person hardly thinks before a draw, or in a row of cards that go up.
HABIT = 0.35


class Playback(NamedTuple):
    """`efforts` holds from each of `times` on. The first is before any entry, and the last is over."""

    log: tuple[str, ...]
    times: tuple[int, ...]
    efforts: tuple[Effort, ...]

    def at(self, milliseconds: int) -> Effort:
        return self.efforts[max(0, bisect_right(self.times, milliseconds) - 1)]

    def next_after(self, milliseconds: int) -> int | None:
        return next(iter(self.times[bisect_right(self.times, milliseconds) :]), None)

    @property
    def wins_at(self) -> int | None:
        return self.times[-1] if self.efforts[-1].figures.status == "won" else None


def of(match: Match) -> Playback | None:
    """None for a person, for a recording that has been deleted, and until the worker has played a robot."""
    if match.recording_id:
        return _recorded(match.recording_id)
    if match.rung is None or match.deal is None:
        return None
    stored = RobotGame.objects.filter(deal=match.deal, level=RUNGS[match.rung].level).first()
    return _paced(match.rules, match.deal.seed, stored.log, RUNGS[match.rung].seconds) if stored else None


@lru_cache(maxsize=512)  # A game that is over never changes.
def _recorded(attempt_id: str) -> Playback:
    attempt = Attempt.objects.select_related("deal").get(id=attempt_id)
    log = [(text, time) for _, text, time in logs_of([attempt_id])[attempt_id]]
    return _played(opening(attempt.deal.dealt(), attempt.head_start), log)


@lru_cache(maxsize=512)
def _paced(rules: Rules, seed: str, text: str, seconds: float) -> Playback:
    start, log = deal(rules, seed), text.split()
    return _played(start, zip(log, _persons_times(start, log, seconds), strict=True))


def _persons_times(start: Game, log: Sequence[str], seconds: float) -> Iterator[int]:
    """The same in every process. They are drawn from nothing secret, as the opponent sees them."""
    chance, time, was_placing = random.Random(0), FIRST_LOOK, False
    for entry, (before, after) in zip(log, pairwise(steps(start, log)), strict=True):
        is_placing = after.placed > before.placed
        share = HABIT if entry == DRAW or (is_placing and was_placing) else 1
        time += round(1000 * seconds * share * (0.4 + 1.8 * chance.random() ** 2))
        was_placing = is_placing
        yield time


def _played(game: Game, log: Iterable[tuple[str, int]]) -> Playback:
    """As far as a match's time allows. One that does not win by then resigns after its last entry."""
    entries, times = list[str](), [0]
    efforts = [Effort(figures(game), 0, has_played=False, took_hint=False)]

    def add(game: Game, entry: str, time: int) -> Game:
        game, last = play(game, entry), efforts[-1]
        clock = time if is_play(entry) else last.milliseconds
        efforts.append(
            Effort(figures(game), clock, last.has_played or is_play(entry), last.took_hint or entry == HINT)
        )
        entries.append(entry)
        times.append(time)
        return game

    for entry, time in log:
        if entry in ENDINGS or time > LIMIT:
            break
        game = add(game, entry, time)
    if not game.is_over:
        add(game, RESIGN, times[-1])
    return Playback(tuple(entries), tuple(times), tuple(efforts))
