from django.db import transaction
from django.http import HttpRequest
from ninja import Body, Router, Schema, Status
from pydantic import Field, StrictBool

from players.identity import PLAYERS_ONLY, PlayerRequest, is_own_origin, sign_in
from players.models import Player, Token

router = Router(tags=["Players"])


class PublicPlayer(Schema):
    id: str
    name: str
    bot: bool


class NewPlayer(Schema):
    name: str | None = Field(default=None, description="At most 30 characters. Left out, one is made up.")
    bot: StrictBool = Field(default=False, description="Marks a program. Bots are never ranked among people.")


class PlayerWithToken(PublicPlayer):
    token: str = Field(description="Shown only this once.")


class Changes(Schema):
    name: str | None = None


@router.post("/players", response={201: PlayerWithToken})
def create_player(request: HttpRequest, body: Body[NewPlayer] = NewPlayer()) -> Status[object]:  # noqa: B008
    """Make a guest. From the site's own origin, this also signs the browser in."""
    with transaction.atomic():
        player = Player.objects.create_guest(body.name, is_bot=body.bot)
        token = Token.objects.issue(player)
    if is_own_origin(request):
        sign_in(request, player)
    return Status(201, player.public() | {"token": token})


@router.get("/me", response=PublicPlayer, auth=PLAYERS_ONLY)
def get_me(request: PlayerRequest) -> object:
    """Who you are."""
    return request.auth.public()


@router.patch("/me", response=PublicPlayer, auth=PLAYERS_ONLY)
def change_me(request: PlayerRequest, body: Changes) -> object:
    """Change your name."""
    if body.name is not None:
        request.auth.rename(body.name)
    return request.auth.public()
