from typing import Annotated

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Body, Router, Schema, Status
from pydantic import Field

from players import accounts, departures
from players.api import PublicPlayer
from players.identity import PLAYERS_ONLY, PlayerRequest, is_own_origin, sign_in, signed_in, token_holder
from players.models import Player, Token
from players.problems import Problem

router = Router(tags=["Accounts"], exclude_unset=True)

Typed = Annotated[str, Field(max_length=254, pattern="^[^\\x00]*$")]


class NewAccount(Schema):
    password: Typed
    name: str | None = None
    email: Typed = ""


class RecoveryCode(Schema):
    recovery_code: str = Field(description="Shown only this once. It replaces any earlier code.")


class Credentials(Schema):
    name: Typed
    password: Typed


class Recovery(Credentials):
    code: Typed


class SignedIn(PublicPlayer):
    token: str = Field("", description="For a program. A browser on the site's own origin gets a cookie.")


class Recovered(SignedIn, RecoveryCode):
    pass


class Confirmation(Schema):
    current_password: Typed = ""


class NewPassword(Confirmation):
    password: Typed


class Email(Schema):
    email: Typed = ""


class NewEmail(Confirmation, Email):
    pass


def let_in(request: HttpRequest, account: Player) -> dict[str, object]:
    """A cookie counts only from our own origin, so no other site can have a guest absorbed."""
    if not is_own_origin(request):
        departures.absorb(token_holder(request), account)
        return account.public() | {"token": Token.objects.issue(account)}
    departures.absorb(signed_in(request), account)
    sign_in(request, account)
    return account.public()


@router.post("/me/account", response={201: RecoveryCode}, auth=PLAYERS_ONLY)
def create_account(request: PlayerRequest, body: NewAccount) -> Status[object]:
    """Turn your guest into an account, with all that it has played."""
    player = request.auth
    if not player.is_guest:
        raise Problem(409, "has_account", _("You already have an account."))
    if body.email:  # A mail server may be slow, so this comes before the transaction, and after the checks.
        accounts.check_password_strength(player, body.password)
        if body.name is not None:
            player.check_name(body.name)
        accounts.set_email(request, player, body.email)
    with transaction.atomic():
        if body.name is not None:
            player.rename(body.name)
        accounts.set_password(request, player, body.password)
        return Status(201, {"recovery_code": accounts.new_recovery_code(player)})


@router.post("/session", response=SignedIn)
def create_session(request: HttpRequest, body: Credentials) -> object:
    """Sign in. If you call as a guest, its games join the account."""
    return let_in(request, accounts.authenticate(request, body.name, body.password))


@router.delete("/session", response={204: None}, auth=PLAYERS_ONLY)
def end_session(request: PlayerRequest) -> Status[None]:
    """Sign this browser out."""
    auth.logout(request)
    return Status(204, None)


@router.post("/recovery", response=Recovered)
def recover_account(request: HttpRequest, body: Recovery) -> object:
    """Set a new password with your recovery code, and sign in. Earlier tokens are revoked."""
    player = accounts.recover(body.name, body.code)
    with transaction.atomic():
        accounts.set_password(request, player, body.password)
        player.tokens.all().delete()
        code = accounts.new_recovery_code(player)
    return let_in(request, player) | {"recovery_code": code}


@router.post("/recovery/email", response={204: None})
def ask_for_reset_link(request: HttpRequest, body: Email) -> Status[None]:
    """Have a link for a new password sent to your confirmed address."""
    accounts.send_reset_link(request, body.email)
    return Status(204, None)


@router.post("/me/password", response={204: None}, auth=PLAYERS_ONLY)
def change_password(request: PlayerRequest, body: NewPassword) -> Status[None]:
    """Change your password, which signs other browsers out."""
    accounts.confirm_password(request.auth, body.current_password)
    accounts.set_password(request, request.auth, body.password)
    return Status(204, None)


@router.post("/me/email", response={204: None}, auth=PLAYERS_ONLY)
def change_email(request: PlayerRequest, body: NewEmail) -> Status[None]:
    """Set your email address, or remove it with an empty one."""
    accounts.confirm_password(request.auth, body.current_password)
    accounts.set_email(request, request.auth, body.email)
    return Status(204, None)


@router.post("/me/recovery-code", response=RecoveryCode, auth=PLAYERS_ONLY)
def renew_recovery_code(request: PlayerRequest, body: Confirmation) -> object:
    """Get a new recovery code."""
    accounts.confirm_password(request.auth, body.current_password)
    return {"recovery_code": accounts.new_recovery_code(request.auth)}


@router.post("/me/deletion", response={204: None}, auth=PLAYERS_ONLY)
def delete_me(request: PlayerRequest, body: Body[Confirmation] = Confirmation()) -> Status[None]:  # noqa: B008
    """Delete yourself, with every game and result. A guest needs no password."""
    if not request.auth.is_guest:
        accounts.confirm_password(request.auth, body.current_password)
    departures.delete(request.auth)
    auth.logout(request)
    return Status(204, None)
