"""A match in a player's words, for its page and for the result of a game in it."""

from typing import Any

from django.utils.translation import gettext as _

from games.contests.matches import ladder, showing
from games.models import Attempt, Match, Side
from games.templatetags.game_tags import clock

Shown = dict[str, Any]


def story(match: Match, player_id: str | None) -> Shown:
    """`shown` is the API's match, and `own` the reader's side if they have one."""
    shown = showing.for_player(showing.shown(match), player_id)
    own = showing.side_of(shown, player_id)
    winner = next((side for side in shown["sides"] if side["result"] == Side.Result.WON), None)
    loser = next((side for side in shown["sides"] if side["result"] == Side.Result.LOST), None)
    rating = own and own["rating"]
    return {
        "shown": shown,
        "own": own,
        "stage": _stage(match),
        "winner": winner,
        "reason": winner and loser and _reason(winner["progress"], loser["progress"]),
        "rating_change": f"{rating['after'] - rating['before']:+}" if rating and rating["after"] else None,
        "next_robot": own and own["result"] and _next_robot(match.rung, own["result"]),
        "can_rematch": not match.is_challenge and shown["opponent"] is not None,
        "is_called": bool(own and shown["rematch"]) and not _is_in(shown["rematch"], player_id),
        "sealed_until": match.deal.closes_at if match.deal and match.deal.sealed else None,
        "has_both_games": sum(bool(side["progress"]) for side in shown["sides"]) == 2,
    }


def to_beat(attempt: Attempt) -> str:
    if attempt.status == "won":
        return _("Solved in %(time)s") % {"time": clock(attempt.milliseconds)}
    figures = {"placed": attempt.placed, "goal": attempt.deal.rules.goal}
    return _("%(placed)s of %(goal)s cards placed") % figures


def _stage(match: Match) -> str:
    if match.started:
        return match.status
    if match.finished_at:
        return "ended"
    return "paired" if match.opponent else "seeking"


def _is_in(match_id: str, player_id: str | None) -> bool:
    return Side.objects.filter(match=match_id, player=player_id or "").exists()


def _reason(best: Shown | None, other: Shown | None) -> str | None:
    """The first step of the order at which they differ."""
    if not (best and other):
        return None
    if best["status"] == "won" and other["status"] == "lost":
        return _("The only one to solve it.")
    if best["status"] == "won":
        return _("Solved it first, in %(time)s.") % {"time": clock(best["milliseconds"])}
    if not other["played"]:
        return _("The only one to move a card.")
    if best["placed"] > other["placed"]:
        return _("More cards placed: %(best)s to %(other)s.") % _both(best, other, "placed")
    if best["hidden"] < other["hidden"]:
        return _("As many placed, and fewer hidden: %(best)s to %(other)s.") % _both(best, other, "hidden")
    if best["milliseconds"] < other["milliseconds"]:
        return _("Came as far, in less time.")
    return _("Came as far, without a hint.")


def _both(best: Shown, other: Shown, figure: str) -> dict[str, int]:
    return {"best": best[figure], "other": other[figure]}


def _next_robot(rung: int | None, result: str) -> str | None:
    if rung is None:
        return None
    following = ladder.after(rung, result)
    if following < rung:
        return _("The next robot will be a little easier.")
    if following == rung:
        return _("You have beaten the strongest robot.") if result == Side.Result.WON else None
    if ladder.RUNGS[following].level == ladder.RUNGS[rung].level:
        return _("The next robot will be faster.")
    return _("The next robot will be stronger.")
