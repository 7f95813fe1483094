"""A daily's table with its wins first, the fastest on top. Every row keeps its rank."""

from games.deals.ranking import MOST_PLACED, PLACED_UNIT, with_ranks
from leaderboard.daily.standings import ORDER, PAGE_SIZE, Key, Page, Standing, Table


def _by_time(key: Key) -> tuple[int, int, str]:
    return key.milliseconds, key.score, key.attempt_id


class FastestFirst(Table):
    def page(self, cursor: str | None = None, size: int = PAGE_SIZE) -> Page:
        """The games that were not won follow in the usual order, in which they also come after every win."""
        if self.deal is None:
            return Page([], None)
        best_loss = (MOST_PLACED - self.deal.rules.goal + 1) * PLACED_UNIT
        after = Key.read(cursor) if cursor else None
        if after and after.score >= best_loss:
            return super().page(cursor, size)
        wins = map(Key._make, self.results().filter(score__lt=best_loss).order_by(*ORDER).values_list(*ORDER))
        ranks = {key: rank for rank, key in with_ranks(wins, lambda key: (key.score, key.milliseconds))}
        due = sorted((key for key in ranks if not after or _by_time(key) > _by_time(after)), key=_by_time)
        shown = due[:size]
        rows = self.results().select_related("attempt", "player").in_bulk([key.attempt_id for key in shown])
        standings = [Standing(ranks[key], rows[key.attempt_id]) for key in shown if key.attempt_id in rows]
        if len(shown) == size:
            has_more = len(due) > size or self.results().filter(score__gte=best_loss).exists()
            return Page(standings, shown[-1].cursor() if has_more else None)
        rest = super().page(Key(best_loss - 1, 0, "0").cursor(), size - len(shown))
        return Page(standings + rest.standings, rest.next_cursor)
