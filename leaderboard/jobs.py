import time
from datetime import timedelta

from django.utils import timezone

from games.deals import dailies
from games.models import Deal
from games.worker.locks import try_lock
from games.worker.runner import job
from leaderboard.leagues import news
from leaderboard.models import Recount, WeekWin
from leaderboard.seasons import ratings
from leaderboard.seasons.points import KINDS, Period
from leaderboard.seasons.tables import Season

REST_FOR_EACH_SECOND = 5


def count_points() -> None:
    """Notes go last, so a count that is cut short is done again."""
    notes = list(Recount.objects.values_list("id", "deal"))
    changed = Deal.objects.filter(id__in={deal_id for _, deal_id in notes})
    for daily in changed:
        ratings.forget_from(daily)
    for kind in KINDS:
        for game, period in {
            (daily.game, Period.around(kind, daily.date)) for daily in changed if daily.date
        }:
            for clean in (False, True):
                Season(game, period, clean).store()
            if kind == "week" and dailies.closing_of(period.last) <= timezone.now():
                news.crown(game, period)
    for start in range(0, len(notes), 500):
        Recount.objects.filter(id__in=[note_id for note_id, _ in notes[start : start + 500]]).delete()


def crown_last_week(closed: Deal) -> None:
    assert closed.date
    week = Period.around("week", closed.date - timedelta(days=6))
    if not WeekWin.objects.filter(game=closed.game, week=week.first).exists():
        news.crown(closed.game, week)


def settle() -> bool:
    """Brings points up to date, and rates one daily. True if there may be more to rate."""
    with try_lock("settling") as is_mine:
        if not is_mine:
            return False
        count_points()
        if daily := ratings.next_to_rate():
            crown_last_week(daily)
            ratings.rate(daily)
        return daily is not None


@job(every=1, yielding=True)
def keep_tables() -> bool:
    """Every new result moves everyone's points, so a busy site counts less often."""
    began = time.monotonic()
    if not (more := settle()):
        time.sleep(REST_FOR_EACH_SECOND * (time.monotonic() - began))
    return more
