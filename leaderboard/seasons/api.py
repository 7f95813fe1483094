from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status
from pydantic import Field, StrictInt

from games.web.schemas import Day
from leaderboard import models
from leaderboard.leagues import membership
from leaderboard.schemas import ListedSeason, PeriodEntry
from leaderboard.seasons import crowning, planning, standings
from players import rates
from players.api import PublicPlayer
from players.identity import PLAYERS_ONLY, PlayerRequest, visitor

router = Router(tags=["Leagues"])


class NewSeason(Schema):
    name: str
    first_day: Day
    last_day: Day = Field(description="At most a year after the first.")
    weekdays: list[StrictInt] | None = Field(None, description="1 is Monday. All by default.")
    best_days: int | None = Field(
        None, strict=True, ge=1, le=1000, description="How many of a player's days count. All by default."
    )
    games: list[str] | None = Field(None, description="Changes the league's games too, from today.")


class Season(ListedSeason):
    weekdays: list[int]
    best_days: int | None
    standings: list[PeriodEntry]
    winners: list[PublicPlayer] = Field(description="Empty until it is finished.")


def shown(season: models.Season) -> dict[str, object]:
    crowning.crown_if_due(season)
    table = standings.table(season)
    is_over = season.status == models.Season.Status.FINISHED
    return {name: getattr(season, name) for name in ListedSeason.model_fields} | {
        "weekdays": season.weekdays,
        "best_days": season.best_days,
        "standings": [place.entry() for place in table],
        "winners": [place.player.public() for place in table if is_over and place.rank == 1],
    }


@router.post("/leagues/{id}/seasons", response={201: Season}, auth=PLAYERS_ONLY)
def create_season(request: PlayerRequest, id: str, body: NewSeason) -> Status[object]:
    """Make a season. For the owner."""
    rates.CREATIONS.spend(request.auth.id)
    weekdays = planning.EVERY_DAY if body.weekdays is None else body.weekdays
    with membership.owned(id, request.auth) as league:
        if body.games is not None:
            planning.change_games(league, membership.read_games(body.games, league))
        season = planning.create(league, body.name, body.first_day, body.last_day, weekdays, body.best_days)
    return Status(201, shown(season))


@router.get("/leagues/{id}/seasons/{season}", response=Season)
def get_season(request: HttpRequest, id: str, season: str) -> object:
    """Its table, and its winners once its last daily has closed. For members."""
    return shown(get_object_or_404(membership.for_member(id, visitor(request)).seasons.all(), id=season))


@router.delete("/leagues/{id}/seasons/{season}", response={204: None}, auth=PLAYERS_ONLY)
def call_off_season(request: PlayerRequest, id: str, season: str) -> Status[None]:
    """Call off a season that is not over. For the owner."""
    with membership.owned(id, request.auth) as league:
        planning.call_off(get_object_or_404(league.seasons.all(), id=season))
    return Status(204, None)
