"""What an owner may decide about a league's seasons. A change needs the league locked."""

from collections.abc import Collection
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals import dailies
from leaderboard.models import League, Season
from leaderboard.periods.points import Period
from players.names import read_name
from players.problems import Problem, invalid

MOST_UNFINISHED = 24
EVERY_DAY = range(1, 8)
YEARS = range(2000, 3000)
MIDDLE_OF_A_MONTH = 15


def create(
    league: League, name: str, first: date, last: date, weekdays: Collection[int], best_days: int | None
) -> Season:
    """Seasons may overlap, as a year's and a month's do. One that is over already is crowned at once."""
    _check_dates(first, last)
    if not set(weekdays).issubset(EVERY_DAY):
        raise invalid(["weekdays"], _("They go from 1 for Monday to 7 for Sunday."))
    season = Season(
        league=league,
        name=read_name(name),
        first_day=first,
        last_day=last,
        weekdays=sorted(set(weekdays)),
        best_days=best_days,
        games={first.isoformat(): league.games},
        made_on=dailies.today(),
    )
    if not (days := season.days()):
        raise invalid((), _("No day would count. Pick a weekday that falls between the two dates."))
    if league.seasons.filter(players=None).count() >= MOST_UNFINISHED:
        raise Problem(409, "too_many_seasons", _("A league can have at most 24 seasons that are not over."))
    season.closes_at = dailies.closing_of(days[-1])
    season.save()
    return season


def _check_dates(first: date, last: date) -> None:
    if first.year not in YEARS or last.year not in YEARS:
        raise invalid((), _("Check the year: it must be between 2000 and 2999."))
    if last < first:
        raise invalid((), _("The last day cannot be before the first."))
    if (last.year - 1, last.month, last.day) > (first.year, first.month, first.day):
        raise invalid((), _("The first and the last day can be at most a year apart."))


def call_off(season: Season) -> None:
    """One that is over can go only if nobody played in it."""
    if season.closes_at <= timezone.now() and season.players != 0:
        raise Problem(409, "finished", _("This season is over, and its result stands."))
    season.delete()


def change_games(league: League, games: list[str]) -> None:
    """From today. Earlier days keep theirs, so that an owner cannot pick the games that went well."""
    league.games, today = games, dailies.today()
    league.save(update_fields=["games"])
    for season in league.seasons.filter(players=None, last_day__gte=today):
        season.games[max(today, season.first_day).isoformat()] = games
        season.save(update_fields=["games"])


def presets(today: date) -> dict[str, object]:
    """This month and the next. From the middle of a month, it is the next that is filled in."""
    this = Period.around("month", today)
    months = this, Period.around("month", this.last + timedelta(days=1))
    return {"months": months, "month": months[today.day > MIDDLE_OF_A_MONTH]}
