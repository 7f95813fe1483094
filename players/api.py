from datetime import datetime
from typing import Literal

from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Body, Router, Schema, Status
from pydantic import Field, StrictBool

from players import rates, signals
from players.identity import PLAYERS_ONLY, PlayerRequest, is_own_origin, sign_in, tell
from players.models import Player, Token, digest_of
from players.names import read_name

router = Router(tags=["Players"])


class PublicPlayer(Schema):
    id: str
    name: str
    bot: bool


class NewPlayer(Schema):
    name: str | None = Field(default=None, description="At most 30 characters. Left out, one is made up.")
    bot: StrictBool = Field(default=False, description="Marks a program. Bots are never ranked among people.")
    token: StrictBool = Field(
        default=True, description="False makes no token, for a browser that has its cookie."
    )


class PlayerWithToken(PublicPlayer):
    token: str | None = Field(description="Shown only this once.")


class Me(PublicPlayer):
    guest: bool
    watchable: bool
    email: str


class Changes(Schema):
    name: str | None = None
    watchable: StrictBool | None = Field(None, description="False shows others only progress while you play.")
    bot: Literal[True] | None = Field(
        None, description="Moves all your results to the bots' table, for good."
    )


class TokenName(Schema):
    name: str


class ListedToken(TokenName):
    id: str
    created_at: datetime


class Tokens(Schema):
    tokens: list[ListedToken]


class NewToken(ListedToken):
    token: str = Field(description="Shown only this once.")


def private(player: Player) -> dict[str, object]:
    return player.public() | {"guest": player.is_guest, "watchable": player.watchable, "email": player.email}


@router.post("/players", response={201: PlayerWithToken})
def create_player(request: HttpRequest, body: Body[NewPlayer] = NewPlayer()) -> Status[object]:  # noqa: B008
    """Make a guest. From the site's own origin, this also signs the browser in."""
    rates.GUESTS.spend(rates.address_of(request))
    with transaction.atomic():
        player = Player.objects.create_guest(body.name, is_bot=body.bot)
        token = Token.objects.issue(player) if body.token else None
        if is_own_origin(request):
            sign_in(request, player)
    return Status(201, player.public() | {"token": token})


@router.get("/me", response=Me, auth=PLAYERS_ONLY)
def get_me(request: PlayerRequest) -> object:
    """Who you are."""
    return private(request.auth)


@router.patch("/me", response=Me, auth=PLAYERS_ONLY)
def change_me(request: PlayerRequest, body: Changes) -> object:
    """Change your name, turn watching on or off, or mark yourself as a bot."""
    player, former_name = request.auth, request.auth.name
    with transaction.atomic():
        if body.name is not None:
            player.rename(body.name)
        if body.watchable is not None:
            player.watchable = body.watchable
            player.save(update_fields=["watchable"])
        if body.bot and not player.is_bot:
            player.is_bot = True
            player.save(update_fields=["is_bot"])
            signals.reclassified.send(Player, player=player)
    if player.name != former_name and not player.is_guest:
        tell(request, _("From now on you sign in as %(name)s.") % {"name": player.name})
    return private(player)


@router.get("/me/tokens", response=Tokens, auth=PLAYERS_ONLY)
def list_tokens(request: PlayerRequest) -> object:
    """Your API tokens, without their secrets."""
    return {"tokens": request.auth.tokens.order_by("created_at")}


@router.post("/me/tokens", response={201: NewToken}, auth=PLAYERS_ONLY)
def create_token(request: PlayerRequest, body: TokenName) -> Status[object]:
    """Make an API token."""
    rates.CREATIONS.spend(request.auth.id)
    secret = Token.objects.issue(request.auth, read_name(body.name))
    token = Token.objects.values("id", "name", "created_at").get(digest=digest_of(secret))
    return Status(201, {**token, "token": secret})


@router.delete("/me/tokens/{id}", response={204: None}, auth=PLAYERS_ONLY)
def revoke_token(request: PlayerRequest, id: str) -> Status[None]:
    """Revoke an API token."""
    get_object_or_404(request.auth.tokens, id=id).delete()
    return Status(204, None)
