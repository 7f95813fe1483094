"""A robot at the table. Only this module holds both a real game and a mind, and it hands over knowledge."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from games.robots.levels import Level
from games.robots.mind import Line, mind_for
from games.rules.base import Rules
from games.rules.game import Game, deal, legal_moves, play, steps, unseen_in
from games.rules.memory import Knowledge
from games.rules.notation import ENDINGS, HINT, MAX_ENTRIES, UNDO
from games.rules.registry import GAMES, rules_for
from games.solver import search

# No robot plays so long without news, and a person's wandering is not worth thinking through.
LONGEST_RECALL = 500


def brings_news(before: Game, entry: str, after: Game) -> bool:
    """Whether a play showed cards that had not been seen, or shuffled them."""
    return not before.rules.can_undo(entry) or unseen_in(before) != unseen_in(after)


class Robot:
    """Follows its plan until something happens that it did not know of."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.plan: Line = ()
        self.planned_at: set[Knowledge] = set()

    def choose(self, game: Game) -> str | None:
        """None to resign."""
        if not self.plan and legal_moves(game) and (known := Knowledge.of(game)) not in self.planned_at:
            self.planned_at.add(known)
            self.plan = mind_for(game.rules).plan(known, self.level)
        return self.plan[0] if self.plan else None

    def see(self, before: Game, entry: str, after: Game) -> None:
        if self.plan[:1] == (entry,) and not brings_news(before, entry, after):
            self.plan = self.plan[1:]
        else:
            self.plan, self.planned_at = (), set()


def autoplay(start: Game, level: Level, log: Sequence[str] = ()) -> Iterator[tuple[str, Game]]:
    """The robot's plays after the log, each with the game that it leaves. It plays on where one was given up.

    It first thinks through the plays since the latest news. So it goes on from the middle of one of its own
    games just as it did in that game.
    """
    entries = [entry for entry in log if entry not in (HINT, *ENDINGS)]
    games, robot = list(steps(start, entries)), Robot(level)
    history = [
        (before, entry, after) for entry, (before, after) in zip(entries, pairwise(games), strict=True)
    ]
    breaks = (index + 1 for index, step in enumerate(history) if step[1] == UNDO or brings_news(*step))
    since = history[max(breaks, default=0) :]
    for before, entry, after in since if len(since) <= LONGEST_RECALL else ():
        robot.choose(before)
        robot.see(before, entry, after)
    game = games[-1]._replace(seq=len(log))
    while not game.is_won and game.seq < MAX_ENTRIES and (move := robot.choose(game)):
        before, game = game, play(game, move)
        robot.see(before, move, game)
        yield move, game


def import_every_mind() -> None:
    """Before threads start, since numba cannot take in new functions while another thread compiles."""
    for name in GAMES:
        mind_for(rules_for(name))
        search.kernel_class(name)


def warm_up(rules: Rules) -> None:
    """Compiles a game's mind, or loads it from the cache, so that nobody waits for that."""
    _warm_up(rules.name)


@cache
def _warm_up(name: str) -> None:
    known = Knowledge.of(deal(rules_for(name), "warm"))
    mind = mind_for(known.rules)
    search.warm_up(known.rules)  # A mind may turn to its kernel only once all cards have been seen.
    for level in Level:
        mind.plan(known, level)
    mind.outcomes(known, [()], 1)
