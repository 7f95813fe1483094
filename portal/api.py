from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from ninja import Router

from leaderboard.api import Start
from players import rates
from players.identity import PLAYERS_ONLY, PlayerRequest
from players.models import Player
from portal import export, profiles, schemas

router = Router()


@router.get("/players/{id}", response=schemas.Profile, tags=["Players"])
def get_profile(request: HttpRequest, id: str, start: Start = 0) -> object:
    """A player's streak, records, ratings and past games."""
    return profiles.profile(get_object_or_404(Player, id=id, is_active=True), start)


@router.get("/me/data", response=dict[str, Any], auth=PLAYERS_ONLY, tags=["Accounts"])
def get_my_data(request: PlayerRequest) -> object:
    """All that the site holds about you."""
    rates.EXPORTS.spend(request.auth.id)
    reply = HttpResponse if export.is_short(request.auth) else StreamingHttpResponse
    return reply(export.parts(request.auth), content_type="application/json; charset=utf-8")
