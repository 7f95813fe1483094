from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Body, Router, Schema, Status
from pydantic import Field

from games.contests.matches import seeks, showing, upkeep
from games.contests.schemas import Effort, HeatFields, Start
from games.play import presence
from games.rules.registry import rules_for
from games.worker.waiting import if_possible_now
from players import rates
from players.api import PublicPlayer
from players.identity import PLAYERS_ONLY, PlayerRequest, visitor
from players.ids import ID_PATTERN
from players.problems import invalid

router = Router(tags=["Matches"], exclude_unset=True)

Result = Literal["won", "lost", "drawn"] | None


class NewMatch(Start):
    game: str | None = Field(None, description="A game, to seek an opponent in it.")
    against: str | None = Field(None, pattern=ID_PATTERN, description="An attempt, to race its recording.")
    key: str | None = Field(
        None, pattern=ID_PATTERN, description="Made up for each seek, so that a repeat never starts another."
    )


class MatchRating(Schema):
    before: int
    after: int | None
    provisional: bool


class Side(Schema):
    kind: Literal["person", "recording", "robot"]
    name: str | None
    player: PublicPlayer | None = Field(description="Null for a robot, and for someone who has been deleted.")
    attempt: str | None = Field(description="For a recording, the game that is played back.")
    level: Literal["novice", "club", "master"] | None
    progress: Effort | None
    result: Result
    rating: MatchRating | None = Field(description="Only in a rated match.")


class Match(HeatFields):
    id: str = Field(description="When two seeks meet, both ids lead to the match, which has one of them.")
    status: Literal["seeking", "running", "finished"] = Field(
        description="`finished` once it is decided. A seek that was ended is finished with no `attempt`."
    )
    rated: bool | None
    rematch: str | None = Field(description="The id of the match that follows this one, or is asked for.")
    sides: list[Side]
    attempt: str | None = Field(description="Yours, from the start. Null if you are not in it.")
    opponent: Side | None
    result: Result


def shown(match_id: str, player_id: str | None) -> object:
    return showing.for_player(showing.shown(upkeep.load(match_id)), player_id)


@router.post("/matches", response={200: Match, 201: Match}, auth=PLAYERS_ONLY)
def create_match(request: PlayerRequest, body: NewMatch) -> Status[object]:
    """Seek an opponent, or race a recording. A seek that you have open comes back as 200."""
    player, key = request.auth, body.key or ""
    rates.CREATIONS.spend(player.id)
    if body.game is not None and body.against is None:
        side, is_new = seeks.seek(player, rules_for(body.game), key=key, countdown=body.countdown)
    elif body.against is not None and body.game is None:
        side, is_new = seeks.challenge(player, body.against, key=key, countdown=body.countdown)
    else:
        raise invalid((), _('Send one of "game" and "against".'))
    return Status(201 if is_new else 200, shown(side.id, player.id))


@router.get("/matches/{id}", response=Match)
def get_match(request: HttpRequest, id: str) -> object:
    """A match as it stands, and as you see it."""
    player = visitor(request)
    with if_possible_now():
        upkeep.tend(upkeep.load(id), [player.id] if player else [], presence.REQUEST_GAP)
    return shown(id, player.id if player else None)


@router.delete("/matches/{id}", response=Match, auth=PLAYERS_ONLY)
def cancel_match(request: PlayerRequest, id: str) -> object:
    """End your seek. From the countdown on it is too late."""
    seeks.cancel(id, request.auth)
    return shown(id, request.auth.id)


@router.post("/matches/{id}/rematch", response=Match, auth=PLAYERS_ONLY)
def rematch_match(request: PlayerRequest, id: str, body: Body[Start] = Start()) -> object:  # noqa: B008
    """Ask the same opponent again, or answer yes. A person has two minutes to."""
    rates.CREATIONS.spend(request.auth.id)
    side = seeks.rematch(id, request.auth, countdown=body.countdown)
    return shown(side.id, request.auth.id)
