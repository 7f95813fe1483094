import time
from collections import defaultdict

from games.deals import featured
from games.models import Deal
from games.worker.locks import try_lock
from games.worker.runner import job
from leaderboard.leagues import crowns
from leaderboard.models import Recount, Scope
from leaderboard.periods import ratings, upkeep
from leaderboard.periods.points import Period
from leaderboard.seasons import crowning
from players.slices import ROWS, one_slice

REST_FOR_EACH_SECOND = 5
DAILIES_A_TURN = 30


def count_points() -> bool:
    """The latest dailies come first, so that today's never wait for an old account's. True if more wait.

    Notes go last, so a count that is cut short is done again.
    """
    noted = Deal.objects.filter(id__in=Recount.objects.values("deal")).order_by("-date")
    changed = list(noted[: DAILIES_A_TURN + 1])
    if not changed:
        return False
    whole = list(noted.filter(id__in=Recount.objects.filter(scope=Scope.EVERYTHING).values("deal")))
    turn = {daily.id: daily for daily in (*changed[:DAILIES_A_TURN], *whole)}
    notes = list(Recount.objects.filter(deal__in=turn).values_list("id", "deal", "scope", "judged"))
    rebuilt = {deal_id for _, deal_id, scope, _ in notes if scope == Scope.EVERYTHING}
    for deal_id in {deal_id for _, deal_id, scope, _ in notes if scope != Scope.POINTS}:
        ratings.forget_from(turn[deal_id])
    upkeep.rebuild([turn[deal_id] for deal_id in rebuilt])
    for daily in turn.values():
        if daily.id not in rebuilt:
            upkeep.count(daily)
    judged = defaultdict(set)
    for _, deal_id, _, player_id in notes:
        if player_id and (day := turn[deal_id].date):
            for game in featured.names_of(turn[deal_id]):
                judged[game, Period.around("week", day)].add(player_id)
    for (game, week), player_ids in judged.items():
        crowns.review(game, week, player_ids)
    for start in range(0, len(notes), ROWS):
        with one_slice():
            Recount.objects.filter(id__in=[note[0] for note in notes[start : start + ROWS]]).delete()
    return len(changed) > DAILIES_A_TURN


def settle() -> bool:
    """Counts points, rates one daily or crowns one week or the seasons. True if there may be more to do."""
    with try_lock("settling") as is_mine:
        if not is_mine:
            return False
        if count_points():
            return True
        if daily := ratings.next_to_rate():
            ratings.rate(daily)
        return crowns.crown_next_week() or crowning.crown_due() or daily is not None


@job(every=2)
def keep_tables() -> bool:
    """Every count reads the day's whole field, so a busy site counts less often."""
    began = time.monotonic()
    if not (more := settle()):
        time.sleep(REST_FOR_EACH_SECOND * (time.monotonic() - began))
    return more
