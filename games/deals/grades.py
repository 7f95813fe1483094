"""Which grade a day's dailies have."""

from datetime import date

from games.robots.levels import Grade

WEEK = (Grade.EASY, Grade.EASY, Grade.EASY, Grade.MEDIUM, Grade.MEDIUM, Grade.HARD, Grade.MEDIUM)
# The turns that a search gives each grade before it tries the next nearest.
PATIENCE, PATIENCE_WHEN_LATE = 60, 2
# A day never goes without its daily, whatever ails the robots.
TURNS_BEFORE_UNGRADED = 24


def wanted_on(day: date) -> Grade:
    return WEEK[day.weekday()]


def to_try(day: date, misses: int, *, is_late: bool) -> Grade | None:
    """The grade to look for after so many turns in vain. None stands for any winnable deal."""
    if is_late and misses >= TURNS_BEFORE_UNGRADED:
        return None
    order = list(Grade)
    nearest = sorted(order, key=lambda grade: abs(order.index(grade) - order.index(wanted_on(day))))
    return nearest[misses // (PATIENCE_WHEN_LATE if is_late else PATIENCE) % len(nearest)]
