"""A match as the API gives it: progress, and never cards."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.contests import standings
from games.contests.matches import playback, ratings, results
from games.contests.matches.ladder import RUNGS
from games.contests.schemas import heat_fields
from games.contests.strength import PROVISIONAL_ABOVE
from games.deals.wording import ROBOT_NAMES
from games.models import Match, Side
from players.models import Player
from players.prepared import prepared

OPPOSITE: dict[str, str] = {
    Side.Result.WON: Side.Result.LOST,
    Side.Result.LOST: Side.Result.WON,
    Side.Result.DRAWN: Side.Result.DRAWN,
}
NOBODY = dict.fromkeys(("name", "player", "attempt", "level", "progress", "result", "rating"))


def shown(match: Match) -> dict[str, Any]:
    """To someone who is not in it."""
    sides = _people(match)
    if match.opponent and match.opponent != Match.Opponent.PERSON:
        result = OPPOSITE.get(sides[0]["result"]) if sides else None
        sides.append(stand_in(match) | {"progress": _played_back(match), "result": result})
    rematch = getattr(match, "rematch", None)
    return {
        "id": match.id,
        "status": match.status,
        "rated": match.rated if match.opponent else None,
        **heat_fields(match),
        "rematch": rematch.id if rematch and (rematch.started or not rematch.finished_at) else None,
        "sides": sides,
        **dict.fromkeys(("attempt", "opponent", "result")),
    }


def side_of(match: dict[str, Any], player_id: str | None) -> dict[str, Any] | None:
    people = (side for side in match["sides"] if side["kind"] == Match.Opponent.PERSON)
    return next((side for side in people if side["player"]["id"] == player_id), None)


def for_player(match: dict[str, Any], player_id: str | None) -> dict[str, Any]:
    if own := side_of(match, player_id):
        opponent = next((side for side in match["sides"] if side is not own), None)
        return match | {"attempt": own["attempt"], "opponent": opponent, "result": own["result"]}
    return match


def person(player: Player) -> dict[str, Any]:
    return NOBODY | {"kind": Match.Opponent.PERSON, "name": player.name, "player": player.public()}


@prepared
def _sides(match_id: str) -> QuerySet[Side]:
    return Side.objects.filter(match=match_id, player__is_active=True).select_related("player").order_by("id")


def _people(match: Match) -> list[dict[str, Any]]:
    sides = _sides(match.id)
    field = standings.field_at(match.deal) if match.started and match.deal else []
    racers = {racer.player_id: racer for racer in field}
    strengths = ratings.strengths((side.player_id, match.game) for side in sides)

    def seated(side: Side) -> dict[str, Any]:
        racer, strength = racers.get(side.player_id), strengths[side.player_id, match.game]
        rating = {
            "before": round(side.rating_before or strength.rating),
            "after": side.rating_after and round(side.rating_after),
            "provisional": strength.deviation > PROVISIONAL_ABOVE,
        }
        return person(side.player) | {
            "attempt": racer and racer.attempt_id,
            "progress": racer and racer.effort.shown(),
            "result": side.result or None,
            "rating": rating if match.rated else None,
        }

    return [seated(side) for side in sides]


def stand_in(match: Match) -> dict[str, Any]:
    side = NOBODY | {"kind": match.opponent}
    if match.rung is not None:
        level = RUNGS[match.rung].level
        side |= {"name": _(ROBOT_NAMES[level]), "level": level}
    elif match.recording and (player := match.recording.player).is_active:
        side |= {"name": player.name, "player": player.public(), "attempt": match.recording.id}
    return side


def _played_back(match: Match) -> dict[str, object] | None:
    if match.started and match.starts_at and match.deal and (game := playback.of(match)):
        elapsed = (timezone.now() - match.starts_at) // results.MILLISECOND
        return (game.at(elapsed) if match.deal.sealed else game.efforts[-1]).shown()
    return None
