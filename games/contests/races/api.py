from typing import Any, Literal

from django.http import HttpRequest
from ninja import Body, Router, Schema, Status
from pydantic import Field, StrictBool

from games.contests.races import rooms, upkeep
from games.contests.races.showing import shown
from games.contests.schemas import HeatFields, RaceStanding, Start
from games.rules.registry import rules_for
from games.worker.waiting import if_possible_now
from players import rates
from players.api import PublicPlayer
from players.identity import PLAYERS_ONLY, PlayerRequest, visitor

router = Router(tags=["Races"], exclude_unset=True)


class NewRace(Schema):
    game: str
    options: dict[str, Any] | None = None
    hints: StrictBool = True
    undo: StrictBool = True


class Race(HeatFields):
    id: str
    status: Literal["waiting", "running", "finished"]
    host: PublicPlayer | None
    hints: bool
    undo: bool
    rematch: str | None = Field(description="The id of the race that follows this one.")
    rematch_waiting: bool = Field(description="Whether that race has yet to start.")
    standings: list[RaceStanding]


@router.post("/races", response={201: Race}, auth=PLAYERS_ONLY)
def create_race(request: PlayerRequest, body: NewRace) -> Status[object]:
    """Make a race, with you in it as its host."""
    rates.CREATIONS.spend(request.auth.id)
    race = rooms.create(request.auth, rules_for(body.game, body.options), hints=body.hints, undo=body.undo)
    return Status(201, shown(race.id))


@router.get("/races/{id}", response=Race)
def get_race(request: HttpRequest, id: str) -> object:
    """A race as it stands. If its host has been away for two minutes, a player who asks takes over."""
    player = visitor(request)
    with if_possible_now():
        upkeep.on_request(id, [player.id] if player else [])
    return shown(id)


@router.post("/races/{id}/join", response=Race, auth=PLAYERS_ONLY)
def join_race(request: PlayerRequest, id: str) -> object:
    """Join a race that has not started."""
    rooms.join(id, request.auth)
    return shown(id)


@router.post("/races/{id}/leave", response=Race, auth=PLAYERS_ONLY)
def leave_race(request: PlayerRequest, id: str) -> object:
    """Leave a race that has not started."""
    rooms.leave(id, request.auth)
    return shown(id)


@router.post("/races/{id}/start", response=Race, auth=PLAYERS_ONLY)
def start_race(request: PlayerRequest, id: str, body: Body[Start] = Start()) -> object:  # noqa: B008
    """Start everyone's clock. For the host only."""
    rooms.start(id, request.auth, countdown=body.countdown)
    return shown(id)


@router.post("/races/{id}/rematch", response=Race, auth=PLAYERS_ONLY)
def rematch(request: PlayerRequest, id: str) -> object:
    """Make the race that follows this one, or join it if it is made. Too late, you get the latest race."""
    rates.CREATIONS.spend(request.auth.id)
    return shown(rooms.rematch(id, request.auth).id)
