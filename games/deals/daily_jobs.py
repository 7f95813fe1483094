"""Picks the dailies. Each step is one turn of a search."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from django.db import IntegrityError, transaction

from games.deals import dailies, featured, finding, grades
from games.deals.kinds import Kind
from games.models import Deal
from games.rules.registry import GAMES, rules_for
from games.solver.picking import QUICK, THOROUGH
from games.solver.precompile import compile_in_another_process, has_a_core_to_spare
from games.worker.runner import job

DAYS_AHEAD = 3
# The turns that a more urgent daily may take before the next in line gets its own.
TURNS_AHEAD = 10
AWAITED, TODAY, TOMORROW = range(3)  # The dailies by urgency. `/healthz` waits for the first.

# Turns taken in vain, which move a game back in line. So one that is hard to find starves no other.
# They are counted by the day on which they were taken, so that a daily starts afresh when its own day comes.
misses: Counter[tuple[date, date, str]] = Counter()


def missing(days_from_now: Iterable[int] = (0, 1)) -> dict[tuple[date, str], int]:
    """Each with its place in line."""
    today = dailies.today()
    days = [today + timedelta(days=count) for count in days_from_now]
    made = set(Deal.objects.filter(date__in=days).values_list("date", "game"))

    def place(day: date, game: str) -> int:
        behind = TOMORROW if day > today else AWAITED if GAMES[game].is_original else TODAY
        return behind * TURNS_AHEAD + misses[today, day, game]

    return {
        (day, game): place(day, game) for day in days for game in dailies.games() if (day, game) not in made
    }


def is_starting() -> bool:
    """One of today's dailies is missing, and has not used up its head start."""
    return any(place < TOMORROW * TURNS_AHEAD for place in missing([0]).values())


def take_a_turn(line: dict[tuple[date, str], int]) -> None:
    day, game = min(line, key=line.__getitem__)
    today, rules = dailies.today(), rules_for(game)
    is_late = day <= today
    grade = grades.to_try(day, misses[today, day, game], is_late=is_late)
    misses[today, day, game] += 1  # Beforehand, so that a search which raises also loses its turn.
    if found := finding.search(rules, grade, QUICK if is_late else THOROUGH, for_a_daily=True):
        with suppress(IntegrityError), transaction.atomic():  # The first worker's counts.
            finding.store(rules, found, Kind.DAILY, date=day, closes_at=dailies.closing_of(day))
            featured.mark()


@job(every=3)
def make_dailies() -> bool:
    """Today's and tomorrow's, which are missing only on a new site or after an outage."""
    featured.mark()
    if line := missing():
        take_a_turn(line)
    return bool(line)


@job(every=3600)
def share_the_compiling() -> bool:
    """A first start is mostly spent compiling. While `make_dailies` does the minds, this does the kernels."""
    if has_a_core_to_spare() and (games := dailies.awaited(dailies.of_today())):
        compile_in_another_process(games)
    return False


@job(every=10, yielding=True)
def make_dailies_ahead() -> bool:
    """With a pause after each turn, since nobody is waiting."""
    if line := missing(range(2, DAYS_AHEAD + 1)):
        if not is_starting():
            take_a_turn(line)
    elif not missing():
        misses.clear()
    return False
