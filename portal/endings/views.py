"""The part of a game's page that tells how it went. The table fetches it when the game ends."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.access.attempts import AttemptAccess, access_to
from games.access.visibility import Sight
from games.contests.matches import history, telling, upkeep
from games.contests.whereabouts import contest_of
from games.deals.kinds import Kind
from games.play.carrying_on import deal_after
from games.play.snapshots import Snapshot
from leaderboard.daily import against_robots, outcomes
from leaderboard.daily.against_robots import Comparison
from leaderboard.models import Board
from players.problems import not_found
from portal import charts, profiles
from portal.endings import losses, next_daily, praise

MOST_PRAISE = 3  # What a small phone has room for.


@require_safe
def result(request: HttpRequest, id: str) -> HttpResponse:
    access = access_to(request, id)
    row, game = access.snapshot.row, access.snapshot.game
    if not game.is_over:
        raise not_found()
    stored = outcomes.stored(id)
    listed = stored if stored and stored.board != Board.STRUCK else None
    is_struck = bool(stored and not listed)
    standing = outcomes.standing(listed) if listed else None
    robots = against_robots.compare(listed, access) if listed else None
    contest = contest_of(row, access.viewer.player_id)
    context: dict[str, Any] = {
        "attempt": access.attempt(),
        "rules": game.rules,
        "is_own": access.is_own,
        "is_won": game.is_won,
        "is_struck": is_struck,
        "strike_reason": access.is_own and stored and stored.strike_reason,
        "has_profile": row.is_active,
        "has_log": Sight.LOG in access.sight,
        "closes_at": row.closes_at,
        "result": listed,
        "standing": standing,
        "robots": robots,
        "contest": contest,
        "race_place": outcomes.place_in_race(access),
        "share_text": outcomes.share_text(access, standing),
    }
    if standing and standing["count"] >= losses.FEWEST_IN_A_DAILY:
        context["bars"] = charts.bars(standing["distribution"], game.placed)
    if not is_struck:
        context["praise"] = _praise(access, standing, robots)
        context["how_usual"] = None if game.is_won else losses.how_usual(game.rules, standing)
    if access.is_own:
        context |= _onward(access.snapshot)
    if access.is_own and Sight.SEED in access.sight and game.moves:
        context |= {"is_a_challenge": True, "challengers": history.challengers_of(id)}
    if contest and row.kind == Kind.MATCH:
        story = telling.story(upkeep.load(contest.id), row.player_id if access.is_own else None)
        # How the match went needs the room.
        context |= {
            "story": story,
            "praise": context.get("praise", [])[:1],
            "how_usual": None,
            "streak": None,
        }
    return render(request, "portal/result/result.html", context)


def _onward(snapshot: Snapshot) -> dict[str, object]:
    row = snapshot.row
    return {
        "streak": profiles.current_streak(row.player_id),
        "next_daily": next_daily.offer(row.player_id) if row.ranked and row.date else None,
        "next_deal": deal_after(snapshot),
    }


def _praise(access: AttemptAccess, standing: dict[str, Any] | None, robots: Comparison | None) -> list[str]:
    snapshot = access.snapshot
    lines = [*praise.records(snapshot)] if access.is_own else []
    lines += praise.against_par(snapshot)
    if robots and robots.went_well:
        lines.append(robots.verdict)
    if standing:
        lines += praise.against_the_field(snapshot, standing)
    return lines[:MOST_PRAISE]
