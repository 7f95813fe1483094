"""Where one daily result stands."""

from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.access.attempts import AttemptAccess
from games.contests import standings
from games.deals import dailies
from games.deals.kinds import Kind
from games.templatetags.game_tags import clock
from leaderboard.daily.standings import Table
from leaderboard.models import Board, Result


def standing(result: Result) -> dict[str, Any]:
    table, attempt, par = Table(result.deal, result.board), result.attempt, result.deal.par
    distribution = table.distribution()
    return {
        "rank": table.rank(result),
        "count": sum(distribution.values()),
        "distribution": [distribution.get(placed, 0) for placed in range(result.deal.rules.goal + 1)],
        "over_par": attempt.moves - par if par and attempt.status == "won" else None,
        "next_daily_at": dailies.end_of(dailies.today()),
    }


def listed(attempt_id: str) -> Result | None:
    return (
        Result.objects.filter(attempt_id=attempt_id)
        .exclude(board=Board.STRUCK)
        .select_related("deal", "attempt")
        .first()
    )


def place_in_race(access: AttemptAccess) -> dict[str, Any] | None:
    row = access.snapshot.row
    if not (row.kind == Kind.RACE and row.ranked and row.race_id):
        return None
    race = standings.shown(row.race_id)
    rank = next((each["rank"] for each in race["standings"] if each["attempt"] == row.id), None)
    return {"rank": rank, "count": len(race["standings"]), "is_final": race["status"] == "finished"}


def share_text(access: AttemptAccess, rank: dict[str, Any] | None) -> str:
    """Figures only, so it spoils nothing."""
    row, game = access.snapshot.row, access.snapshot.game
    filled = 10 * game.placed // game.rules.goal
    title = f"Kabal · {_(game.rules.title)}" + (
        f" · {date_format(row.date, 'MONTH_DAY_FORMAT')}" if row.date else ""
    )
    facts = [
        ngettext("%(moves)s move", "%(moves)s moves", game.moves) % {"moves": game.moves},
        clock(row.milliseconds),
    ]
    facts += [_("Clean game")] if game.clean else []
    facts += [_("No. %(rank)s of %(total)s") % {"rank": rank["rank"], "total": rank["count"]}] if rank else []
    return (
        f"{title}\n{'🟩' * filled}{'⬜' * (10 - filled)} {game.placed}/{game.rules.goal}\n{' · '.join(facts)}"
    )
