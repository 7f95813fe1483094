"""A league's points over a period: those of settled days, which each process keeps, and the latest two days'.

Ranks are among the members, so a join or a leave changes every day's points. That, and any change to a
member's older results, moves the league's `revision`, and what was kept is then summed anew.
"""

import threading
from datetime import date, timedelta
from functools import lru_cache

from games.deals import dailies
from leaderboard.models import League, Membership
from leaderboard.periods.points import Period, Tally, daily_points

DAY = timedelta(days=1)
TABLES_KEPT = 512


class LeagueSums:
    def __init__(self, league_id: str, game: str, period: Period, clean: bool) -> None:
        self.league_id, self.game, self.period, self.clean = league_id, game, period, clean
        self.lock = threading.Lock()  # Those who ask at once wait for one sum.
        self.revision: int | None = None
        self.settled, self.until = Tally(period.kind), period.first

    def now(self) -> Tally:
        # Yesterday's games may still be running, or waiting for their verdicts.
        open_from = max(self.period.first, dailies.today() - DAY)
        with self.lock:
            revision = League.objects.filter(id=self.league_id).values_list("revision", flat=True).first()
            if revision != self.revision or open_from < self.until:
                self.revision, self.settled, self.until = revision, Tally(self.period.kind), self.period.first
            if self.until < open_from:
                self.settled, self.until = self._plus(self.settled, self.until, open_from - DAY), open_from
            settled = self.settled
        return self._plus(settled, open_from, self.period.last)

    def _plus(self, tally: Tally, first: date, last: date) -> Tally:
        if first > (last := min(last, self.period.last)):
            return tally
        members = Membership.objects.filter(league=self.league_id).values("player")
        return tally.plus(daily_points(self.game, first, last, clean=self.clean, among=members))


league_sums = lru_cache(TABLES_KEPT)(LeagueSums)
