"""The chance to win along a game, by what its player knew."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from games.robots.mind import Line, Mind, mind_for
from games.robots.playing import brings_news
from games.rules.game import Game, legal_moves
from games.rules.memory import Knowledge
from games.rules.notation import UNDO, standing_entries
from games.solver.compiled import Array

# A review's work is bounded by these counts. An estimate takes about 40 ms.
MOST_ESTIMATES, MOST_STRETCHES = 260, 100
FALL_WORTH_FINDING = 0.04
CLEAR = 2.5  # Standard errors.


class Estimate(NamedTuple):
    """Moves are judged by `worth`, which is most often the chance. `outcomes` has one for each world."""

    chance: float
    worth: float
    outcomes: Array

    @classmethod
    def of(cls, mind: Mind, outcomes: Array) -> "Estimate":
        mean = math.fsum(outcomes) / len(outcomes)
        means, shares = np.transpose(mind.calibration)
        chance = float(np.interp(mean, means, shares))
        return cls(chance, mean if mind.ranks_its_wins else chance, outcomes.astype(float))

    def is_clearly_above(self, other: "Estimate") -> bool:
        """Compared world by world, which leaves out the luck that both share."""
        leads = self.outcomes - other.outcomes
        lead = math.fsum(leads) / len(leads)
        spread = math.sqrt(math.fsum((leads - lead) ** 2) / max(1, len(leads) - 1))
        return lead > CLEAR * spread / math.sqrt(len(leads))


WON, DEAD = Estimate(1, 1, np.ones(1)), Estimate(0, 0, np.zeros(1))


class Stretch:
    """The plays `entries[start:end]`, of which only the last may show new cards.

    Its estimates are by index. That at `end` is from before the new cards were seen, so it holds no luck.
    """

    def __init__(self, start: int, end: int) -> None:
        self.start, self.end = start, end
        self.estimates: dict[int, Estimate] = {}

    def trust_the_player(self) -> None:
        """A position is at least as good as one that the player went on to reach from it."""
        for later, earlier in pairwise(sorted(self.estimates, reverse=True)):
            if self.estimates[later].is_clearly_above(self.estimates[earlier]):
                self.estimates[earlier] = self.estimates[later]

    def fall(self, start: int, end: int) -> float:
        return self.estimates[start].worth - self.estimates[end].worth


class Course:
    """Estimates both ends of each stretch, and then halves those in which the chance fell.

    Nothing is learnt within a stretch, so there the true chance never rises.
    """

    def __init__(self, games: Sequence[Game], entries: Sequence[str]) -> None:
        """The entries are plays and undos, and the games are those before each and after the last."""
        self.games, self.entries, self.mind = games, entries, mind_for(games[0].rules)
        self._made: dict[tuple[Knowledge, Line], Estimate] = {}
        self.standing = set(standing_entries(entries))
        self.stretches = self._thinned(list(self._stretches()))
        for stretch in self.stretches:
            stretch.estimates[stretch.start] = self._estimate(stretch.start)
            is_news = stretch.start < stretch.end and self.brings_news(stretch.end - 1)
            last = (
                self._estimate(stretch.end - 1, with_its_play=True)
                if is_news
                else self._estimate(stretch.end)
            )
            stretch.estimates[stretch.end] = last
        self._find_falls()
        for stretch in self.stretches:
            stretch.trust_the_player()

    def brings_news(self, index: int) -> bool:
        entry = self.entries[index]
        return entry != UNDO and brings_news(self.games[index], entry, self.games[index + 1])

    def chances(self) -> list[float]:
        """Before each entry and after the last. Those that were not estimated lie on a straight line."""
        known = {at: each.chance for stretch in self.stretches for at, each in stretch.estimates.items()}
        indexes = sorted(known)
        return list(np.interp(range(len(self.games)), indexes, [known[at] for at in indexes]))

    def _stretches(self) -> Iterator[Stretch]:
        start = 0
        for index, entry in enumerate(self.entries):
            if entry == UNDO or self.brings_news(index):
                yield Stretch(start, index + (entry != UNDO))
                start = index + 1
        yield Stretch(start, len(self.entries))

    def _thinned(self, every: list[Stretch]) -> list[Stretch]:
        """Of too many, those whose plays were all undone go first."""
        played = [each for each in every[:-1] if each.start < each.end]
        kept = [each for each in played if each.start in self.standing]
        kept = kept[:: math.ceil(len(kept) / MOST_STRETCHES) or 1]
        undone = [each for each in played if each.start not in self.standing][: MOST_STRETCHES - len(kept)]
        return [*sorted(kept + undone, key=lambda each: each.start), every[-1]]

    def _find_falls(self) -> None:
        spans = [(-each.fall(each.start, each.end), each.start, each.end, each) for each in self.stretches]
        heapq.heapify(spans)
        while spans and -spans[0][0] >= FALL_WORTH_FINDING and len(self._made) < MOST_ESTIMATES:
            _, start, end, stretch = heapq.heappop(spans)
            if (middle := (start + end) // 2) > start:
                stretch.estimates[middle] = self._estimate(middle)
                for half in (start, middle), (middle, end):
                    heapq.heappush(spans, (-stretch.fall(*half), *half, stretch))

    def _estimate(self, index: int, *, with_its_play: bool = False) -> Estimate:
        game = self.games[index]
        if not legal_moves(game):
            return WON if game.is_won else DEAD
        known, line = Knowledge.of(game), (self.entries[index],) if with_its_play else ()
        if (known, line) not in self._made:
            outcomes = self.mind.outcomes(known, [line], self.mind.worlds)[0]
            self._made[known, line] = Estimate.of(self.mind, outcomes)
        return self._made[known, line]
