"""Where one daily result stands."""

from typing import Any

from django.db import connection
from django.db.models import Count, Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.access.attempts import AttemptAccess
from games.contests.races import showing
from games.deals import dailies
from games.deals.kinds import Kind
from games.deals.ranking import MOST_PLACED, PLACED_UNIT
from games.templatetags.game_tags import clock
from leaderboard.models import Board, Result
from players.prepared import prepared

# Counting each number's stretch of the index is several times faster than GROUP BY, which sorts every result.
DISTRIBUTION = f"""
    WITH RECURSIVE numbers(placed) AS (SELECT 0 UNION ALL SELECT placed + 1 FROM numbers WHERE placed < %s)
    SELECT (
        SELECT COUNT(*) FROM {Result._meta.db_table}
        WHERE deal_id = %s AND board = %s
            AND score >= ({MOST_PLACED} - placed) * {PLACED_UNIT}
            AND score < ({MOST_PLACED} - placed + 1) * {PLACED_UNIT}
    ) FROM numbers ORDER BY placed
"""


def _distribution(result: Result) -> list[int]:
    """How many results in its table have each number of cards placed."""
    with connection.cursor() as cursor:
        cursor.execute(DISTRIBUTION, [result.deal.rules.goal, result.deal_id, result.board])
        return [count for (count,) in cursor.fetchall()]


@prepared
def _ahead(deal_id: int, board: str, best: int, score: int, milliseconds: int) -> QuerySet[Result, int]:
    """How many results from the score `best` on are better than this one."""
    near = Result.objects.filter(deal_id=deal_id, board=board, score__gte=best, score__lte=score)
    better = near.filter(Q(score__lt=score) | Q(milliseconds__lt=milliseconds))
    return better.values("deal_id").annotate(count=Count("*")).values_list("count", flat=True)


def standing(result: Result) -> dict[str, Any]:
    attempt, par, short = result.attempt, result.deal.par, result.score // PLACED_UNIT
    # First, so that results which arrive meanwhile cannot put the rank above the count.
    ahead = _ahead(result.deal_id, result.board, short * PLACED_UNIT, result.score, result.milliseconds)
    distribution = _distribution(result)
    return {
        "rank": 1 + sum(ahead) + sum(distribution[MOST_PLACED - short + 1 :]),
        "count": sum(distribution),
        "distribution": distribution,
        "over_par": attempt.moves - par if par and attempt.status == "won" else None,
        "next_daily_at": dailies.end_of(dailies.today()),
    }


@prepared
def _results(attempt_id: str) -> QuerySet[Result]:
    return Result.objects.filter(attempt_id=attempt_id).select_related("deal", "attempt")


def stored(attempt_id: str) -> Result | None:
    """Struck or not."""
    return next(iter(_results(attempt_id)), None)


def listed(attempt_id: str) -> Result | None:
    result = stored(attempt_id)
    return result if result and result.board != Board.STRUCK else None


def place_in_race(access: AttemptAccess) -> dict[str, Any] | None:
    row = access.snapshot.row
    if not (row.kind == Kind.RACE and row.ranked and row.race_id):
        return None
    race = showing.shown(row.race_id)
    rank = next((each["rank"] for each in race["standings"] if each["attempt"] == row.id), None)
    return {"rank": rank, "count": len(race["standings"]), "is_final": race["status"] == "finished"}


def share_text(access: AttemptAccess, rank: dict[str, Any] | None) -> str:
    """Figures only, so it spoils nothing."""
    row, game = access.snapshot.row, access.snapshot.game
    filled = 10 * game.placed // game.rules.goal
    title = f"Kabal · {_(game.rules.title)}" + (
        f" · {date_format(row.date, 'MONTH_DAY_FORMAT')}" if row.date else ""
    )
    time = clock(row.milliseconds)
    facts = [
        ngettext("%(moves)s move", "%(moves)s moves", game.moves) % {"moves": game.moves},
        _("%(time)s by the device's clock") % {"time": time} if row.offline else time,
    ]
    facts += [_("No undo or hint")] if game.clean else []
    facts += [_("Tried again after move %(move)s") % {"move": row.head_start}] if row.head_start else []
    facts += [_("No. %(rank)s of %(total)s") % {"rank": rank["rank"], "total": rank["count"]}] if rank else []
    return (
        f"{title}\n{'🟩' * filled}{'⬜' * (10 - filled)} {game.placed}/{game.rules.goal}\n{' · '.join(facts)}"
    )
