"""What several pages keep."""

from bisect import bisect_left
from datetime import date, timedelta
from functools import cached_property

from games.deals import dailies
from games.models import Deal
from leaderboard.daily.standings import Table
from leaderboard.models import Result
from portal.fresh.page import Look
from portal.pages import changes

LOOK_AGAIN_FOR_DAILIES = timedelta(seconds=2)
RANKS_BY_COUNTING = 4
LEAGUE_ROWS = 10  # Of each table on a league's page.


def dailies_on(look: Look, day: date) -> list[Deal]:
    """A day's dailies. The page is due again when one closes, and soon if one is still being found."""
    found = look.keep(day, lambda: dailies.on(day), changes.DAILIES, of="dailies")
    if day == look.today and dailies.awaited(found):
        found = dailies.on(day)
        look.due = min(look.due, look.now + LOOK_AGAIN_FOR_DAILIES)
    look.due = min([look.due, *(each.closes_at for each in found if each.closes_at and each.sealed)])
    return found


def ready_today(look: Look) -> list[Deal]:
    return [daily for daily in dailies_on(look, look.today) if daily.game in dailies.games()]


class Ladder:
    """Ranks results in a daily's table as it stands: a few by counting, and many by reading it once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.counted: dict[tuple[int, int], int] = {}

    @cached_property
    def rungs(self) -> list[tuple[int, int]]:
        order = ("score", "milliseconds")
        return list(self.table.results().order_by(*order).values_list(*order))

    def rank(self, score: int, milliseconds: int) -> int:
        rung = score, milliseconds
        if rung not in self.counted and len(self.counted) < RANKS_BY_COUNTING:
            self.counted[rung] = self.table.rank(Result(score=score, milliseconds=milliseconds))
        return self.counted.get(rung) or 1 + bisect_left(self.rungs, rung)
