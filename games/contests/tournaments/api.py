from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from ninja import Body, Router, Schema, Status
from pydantic import Field, StrictBool, StrictInt

from games import models
from games.contests.schemas import HeatFields, RaceStanding, Start
from games.contests.tournaments import entrants, hosting, rounds, spreadsheet
from games.contests.tournaments.showing import Sheet
from games.live.consumer import encode
from games.live.sharing import SharedReadings
from games.play import presence
from games.rules.registry import rules_for
from games.worker.waiting import if_possible_now
from players import rates
from players.api import PublicPlayer
from players.identity import PLAYERS_ONLY, PlayerRequest, visitor
from players.names import read_name

router = Router(tags=["Tournaments"], exclude_unset=True)
sheets = SharedReadings[Sheet]()

CSV_REPLY = {"content": {"text/csv": {"schema": {"type": "string"}}}}
Stage = Literal["waiting", "running", "finished"]
Top = Annotated[
    int | None,
    Field(ge=0, le=entrants.MOST, description="Only so many rows and yours, and only the latest round's."),
]


class NewRound(Schema):
    game: str
    options: dict[str, Any] | None = None
    minutes: StrictInt = Field(ge=1, le=hosting.MOST_MINUTES)


class NewTournament(Schema):
    name: str
    rounds: list[NewRound] = Field(min_length=1, max_length=hosting.MOST_ROUNDS)
    undo: StrictBool = True
    open_boards: StrictBool = Field(False, description="Whether anyone may watch the cards of an open round.")


class TournamentChanges(Schema):
    joining: StrictBool | None = None
    open_boards: StrictBool | None = None


class RoundStanding(RaceStanding):
    points: int = Field(description="While the round runs, what this place would give.")


class Round(HeatFields):
    number: int
    minutes: int
    status: Stage
    attempt: str | None = Field(description="Yours.")
    standings: list[RoundStanding]


class TournamentStanding(Schema):
    rank: int
    player: PublicPlayer
    points: int
    first_places: int
    milliseconds: int = Field(description="A round that was not won counts its whole limit.")
    rounds: list[int | None] = Field(description="The points of each closed round. Null if not played.")
    decided_by: Literal["first_places", "milliseconds"] | None = Field(
        description="The last figure that was needed to part them from others with the same points."
    )
    left: bool


class Tournament(Schema):
    id: str
    name: str
    status: Stage
    host: PublicPlayer | None
    undo: bool
    open_boards: bool
    joining: bool
    players: int
    you: Literal["in", "left", "removed"] | None
    rounds: list[Round]
    standings: list[TournamentStanding] = Field(description="From the rounds that have closed.")


def shown(request: PlayerRequest, tournament_id: str, top: int | None = None) -> object:
    return Sheet(tournament_id, top).shown(request.auth.id)


@router.post("/tournaments", response={201: Tournament}, auth=PLAYERS_ONLY)
def create_tournament(request: PlayerRequest, body: NewTournament) -> Status[object]:
    """Make a tournament. You are its host, and play only by joining."""
    rates.CREATIONS.spend(request.auth.id)
    plan = [(rules_for(each.game, each.options), each.minutes) for each in body.rounds]
    name = read_name(body.name)
    made = hosting.create(request.auth, plan, name=name, undo=body.undo, open_boards=body.open_boards)
    return Status(201, shown(request, made.id))


@router.get("/tournaments/{id}", response=Tournament)
def get_tournament(request: HttpRequest, id: str, top: Top = None) -> object:
    """A tournament as it stands."""
    player = visitor(request)

    def read() -> Sheet:
        with if_possible_now():
            rounds.tend(id)
        return Sheet(id, top)

    sheet = sheets.get(request, (id, top), read)
    with if_possible_now():
        for deal_id in sheet.running_deals:
            presence.note_players(deal_id, [player.id] if player else [], presence.REQUEST_GAP)
    # As on the socket. Checking a crowd's rows against the schema would cost more than reading them.
    return HttpResponse(encode(sheet.shown(player.id if player else "")), "application/json; charset=utf-8")


@router.patch("/tournaments/{id}", response=Tournament, auth=PLAYERS_ONLY)
def change_tournament(request: PlayerRequest, id: str, body: TournamentChanges, top: Top = None) -> object:
    """Close or open joining, or the boards. For the host only."""
    hosting.change(id, request.auth, **body.model_dump(exclude_none=True))
    return shown(request, id, top)


@router.post("/tournaments/{id}/join", response=Tournament, auth=PLAYERS_ONLY)
def join_tournament(request: PlayerRequest, id: str, top: Top = None) -> object:
    """Join. During a round you play what is left of it."""
    entrants.join(id, request.auth)
    return shown(request, id, top)


@router.post("/tournaments/{id}/leave", response=Tournament, auth=PLAYERS_ONLY)
def leave_tournament(request: PlayerRequest, id: str, top: Top = None) -> object:
    """Resign any open game, and sit out the rounds to come. Your points stay."""
    entrants.leave(id, request.auth)
    return shown(request, id, top)


@router.post("/tournaments/{id}/rounds/{int:number}/start", response=Tournament, auth=PLAYERS_ONLY)
def start_round(
    request: PlayerRequest,
    id: str,
    number: int,
    top: Top = None,
    body: Body[Start] = Start(),  # noqa: B008
) -> object:
    """Start everyone's clock in the next round, counted from 1. For the host only.

    The countdown is longer for a crowd: twelve seconds with 500 players.
    """
    hosting.start(id, number, request.auth, countdown=body.countdown)
    return shown(request, id, top)


@router.post("/tournaments/{id}/rounds/{int:number}/close", response=Tournament, auth=PLAYERS_ONLY)
def close_round(request: PlayerRequest, id: str, number: int, top: Top = None) -> object:
    """Close a round in 30 seconds. For the host only."""
    hosting.close_round(id, number, request.auth)
    return shown(request, id, top)


@router.post("/tournaments/{id}/end", response=Tournament, auth=PLAYERS_ONLY)
def end_tournament(request: PlayerRequest, id: str, top: Top = None) -> object:
    """Drop the rounds to come, and close one that runs in 30 seconds. For the host only."""
    hosting.end(id, request.auth)
    return shown(request, id, top)


@router.delete("/tournaments/{id}/players/{player_id}", response=Tournament, auth=PLAYERS_ONLY)
def remove_entrant(request: PlayerRequest, id: str, player_id: str, top: Top = None) -> object:
    """Take a player out of the table for good. The others keep their points. For the host only."""
    hosting.remove(id, player_id, request.auth)
    return shown(request, id, top)


@router.get("/tournaments/{id}/results.csv", openapi_extra={"responses": {200: CSV_REPLY}})
def get_results(request: HttpRequest, id: str) -> HttpResponse:
    """The table, with a row for each player and a column for each round."""
    with if_possible_now():
        rounds.tend(id)
    tournament = get_object_or_404(models.Tournament, id=id)
    disposition = content_disposition_header(True, f"{slugify(tournament.name) or 'results'}.csv")
    return HttpResponse(
        spreadsheet.results_csv(tournament),
        "text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
