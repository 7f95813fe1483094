from typing import Any, Literal

from django.http import HttpRequest
from ninja import Body, Router, Schema, Status
from pydantic import Field, StrictBool

from games.contests import races, standings
from games.rules.registry import rules_for
from games.web.schemas import DealGrade, Options
from games.worker.waiting import if_possible_now
from players import rates
from players.api import PublicPlayer
from players.identity import PLAYERS_ONLY, PlayerRequest, visitor

router = Router(tags=["Races"], exclude_unset=True)


class NewRace(Schema):
    game: str
    options: dict[str, Any] | None = None


class RaceStart(Schema):
    countdown: StrictBool = Field(default=False, description="Start in four seconds instead of at once.")


class RaceStanding(Schema):
    rank: int | None = Field(description="Null until the start, like `attempt`. The figures come with it.")
    player: PublicPlayer
    attempt: str | None
    status: str = ""
    placed: int = 0
    hidden: int = 0
    moves: int = 0
    redeals: int = 0
    clean: bool = True
    seq: int = 0
    milliseconds: int = 0


class Race(Schema):
    id: str
    game: str
    options: Options
    status: Literal["waiting", "running", "finished"]
    host: PublicPlayer | None
    deal_ready: bool
    par: int | None
    grade: DealGrade
    commitment: str | None
    starts_at: str | None = Field(description="Set from the countdown on.")
    closes_at: str | None
    rematch: str | None = Field(description="The id of the race that follows this one.")
    standings: list[RaceStanding]


@router.post("/races", response={201: Race}, auth=PLAYERS_ONLY)
def create_race(request: PlayerRequest, body: NewRace) -> Status[object]:
    """Make a race, with you in it as its host."""
    rates.CREATIONS.spend(request.auth.id)
    return Status(201, standings.shown(races.create(request.auth, rules_for(body.game, body.options)).id))


@router.get("/races/{id}", response=Race)
def get_race(request: HttpRequest, id: str) -> object:
    """A race as it stands. If its host has been away for two minutes, a player who asks takes over."""
    player = visitor(request)
    with if_possible_now():
        races.tend(id, [player.id] if player else [])
    return standings.shown(id)


@router.post("/races/{id}/join", response=Race, auth=PLAYERS_ONLY)
def join_race(request: PlayerRequest, id: str) -> object:
    """Join a race that has not started."""
    races.join(id, request.auth)
    return standings.shown(id)


@router.post("/races/{id}/leave", response=Race, auth=PLAYERS_ONLY)
def leave_race(request: PlayerRequest, id: str) -> object:
    """Leave a race that has not started."""
    races.leave(id, request.auth)
    return standings.shown(id)


@router.post("/races/{id}/start", response=Race, auth=PLAYERS_ONLY)
def start_race(request: PlayerRequest, id: str, body: Body[RaceStart] = RaceStart()) -> object:  # noqa: B008
    """Start everyone's clock. For the host only."""
    races.start(id, request.auth, countdown=body.countdown)
    return standings.shown(id)


@router.post("/races/{id}/rematch", response=Race, auth=PLAYERS_ONLY)
def rematch(request: PlayerRequest, id: str) -> object:
    """Make the race that follows this one, or join it if it is made."""
    rates.CREATIONS.spend(request.auth.id)
    return standings.shown(races.rematch(id, request.auth).id)
