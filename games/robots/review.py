"""Tells a mistake from bad luck. All that it estimates, it gets from a mind, which cannot peek."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from games.robots.chances import FALL_WORTH_FINDING, Course, Estimate, Stretch
from games.robots.detours import Detour, detours_in
from games.robots.levels import Level
from games.rules.game import Game, steps
from games.rules.memory import Knowledge
from games.rules.notation import ENDINGS, HINT
from games.rules.reasons import reason_for

MOST_SUSPECTS = 8
SECOND_LOOK = 4  # Times the usual worlds.
LEAST_LOSS, LEAST_LUCK = 0.08, 0.15
DIGITS = 3


class Mistake(NamedTuple):
    """`reason` and `played` are the codes of what the better line gains, and of what the move did."""

    index: int  # type: ignore[assignment]  # The name is the API's.
    better: str
    loss: float
    reason: str
    played: str


class Luck(NamedTuple):
    index: int  # type: ignore[assignment]
    change: float


class Review(NamedTuple):
    chances: list[float]
    mistakes: list[Mistake]
    # Moves that cost rank, as by making a redeal needed, but too little chance to be mistakes.
    slips: list[Mistake]
    luck: list[Luck]
    detours: list[Detour]

    def as_json(self) -> dict[str, object]:
        return {
            "chances": self.chances,
            "mistakes": [mistake._asdict() for mistake in self.mistakes],
            "slips": [slip._asdict() for slip in self.slips],
            "luck": [luck._asdict() for luck in self.luck],
            "detours": [detour._asdict() for detour in self.detours],
        }


def review(start: Game, log: Sequence[str]) -> Review:
    """Hints and giving up move no card, so they change no chance."""
    games = list(steps(start, log))
    moves_cards = [entry not in (HINT, *ENDINGS) for entry in log]
    indexes = [index for index, is_kept in enumerate(moves_cards) if is_kept]
    course = Course([start, *(games[index + 1] for index in indexes)], [log[index] for index in indexes])
    chances = course.chances()
    faults = sorted(fault._replace(index=indexes[fault.index]) for fault in _mistakes(course))
    return Review(
        [round(float(chances[at]), DIGITS) for at in accumulate(moves_cards, initial=0)],
        [fault for fault in faults if fault.loss >= LEAST_LOSS],
        [fault for fault in faults if fault.loss < LEAST_LOSS],
        [luck._replace(index=indexes[luck.index]) for luck in _luck(course)],
        list(detours_in(games, log)),
    )


def _luck(course: Course) -> Iterator[Luck]:
    for before, after in pairwise(course.stretches):
        if before.end == after.start:
            change = after.estimates[after.start].chance - before.estimates[before.end].chance
            if abs(change) >= LEAST_LUCK:
                yield Luck(before.end - 1, round(change, DIGITS))


def _mistakes(course: Course) -> Iterator[Mistake]:
    """Of the plays at which the chance fell, those that were never undone come first, and then the worst."""
    suspects = sorted(
        (index not in course.standing, -fall, index, stretch)
        for stretch in course.stretches
        for index in stretch.estimates
        if index + 1 in stretch.estimates and (fall := stretch.fall(index, index + 1)) >= FALL_WORTH_FINDING
    )
    for *_, index, stretch in suspects[:MOST_SUSPECTS]:
        if mistake := _judged(course, stretch, index):
            yield mistake


def _judged(course: Course, stretch: Stretch, index: int) -> Mistake | None:
    """Master's line must beat both the play and the player's own way of going on from it."""
    mind, game, played = course.mind, course.games[index], course.entries[index]
    known = Knowledge.of(game)
    better = known.until_news(mind.plan(known, Level.MASTER))
    if better[:1] in ((), (played,)):
        return None
    own = dict.fromkeys([(played,), tuple(course.entries[index : stretch.end])])
    outcomes = mind.outcomes(known, [better, *own], SECOND_LOOK * mind.worlds)
    # The worlds that raised the suspicion are left out, since they were chosen for looking bad.
    unused = outcomes[:, mind.worlds :] if outcomes.shape[1] > mind.worlds else outcomes
    best, *others = (Estimate.of(mind, row) for row in unused)
    if not all(best.worth - other.worth >= LEAST_LOSS and best.is_clearly_above(other) for other in others):
        return None
    loss = best.chance - max(other.chance for other in others)
    reasons = reason_for(known, better), reason_for(known, [played])
    return Mistake(index, better[0], round(max(0, loss), DIGITS), *(reason.code for reason in reasons))
