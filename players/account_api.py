from typing import Annotated

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Body, Router, Schema, Status
from pydantic import Field, StrictBool

from players import accounts, departures, mail
from players.api import PublicPlayer
from players.identity import (
    PLAYERS_ONLY,
    PlayerRequest,
    is_own_origin,
    sign_in,
    signed_in,
    tell,
    token_holder,
)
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


class MadeAccount(RecoveryCode):
    email_sent: bool = Field(False, description="If you gave an address. False means that it was not kept.")


class Credentials(Schema):
    name: Typed
    password: Typed
    ask_first: StrictBool = Field(
        False, description="Refuses with 409 `would_unrank` if joining your guest would cost a game its rank."
    )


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
    revoke: StrictBool = Field(False, description="Also ends all your tokens and your recovery code.")


class Email(Schema):
    email: Typed = ""


class NewEmail(Confirmation, Email):
    pass


def caller(request: HttpRequest) -> Player | None:
    """A cookie counts only from our own origin, so no other site can have a guest absorbed."""
    return signed_in(request) if is_own_origin(request) else token_holder(request)


def warn_of_merge(request: HttpRequest, account: Player) -> None:
    if cost := departures.cost_of_absorbing(caller(request), account):
        raise Problem(409, "would_unrank", cost)


def let_in(request: HttpRequest, account: Player, guest: Player | None) -> dict[str, object]:
    departures.absorb(guest, account)
    if not is_own_origin(request):
        return account.public() | {"token": Token.objects.issue(account)}
    sign_in(request, account)
    return account.public()


def tell_of_link(request: HttpRequest, email: str) -> None:
    tell(
        request, _("A link has been sent to %(email)s. Follow it to confirm the address.") % {"email": email}
    )


@router.post("/me/account", response={201: MadeAccount}, auth=PLAYERS_ONLY)
def create_account(request: PlayerRequest, body: NewAccount) -> Status[object]:
    """Turn your guest into an account, with all that it has played."""
    player = request.auth
    if not player.is_guest:
        raise Problem(409, "has_account", _("You already have an account."))
    accounts.check_password_strength(player, body.password)
    email = mail.read_address(request, body.email)
    if body.name is not None:
        player.rename(body.name)
    reply: dict[str, object] = {}
    if email:  # The mail names the player, and its server may be slow, so this is outside the transaction.
        reply["email_sent"] = mail.set_address(request, player, email)
        if reply["email_sent"]:
            tell_of_link(request, email)
        else:
            tell(request, _("Your account is made, but no email could be sent. Add the address in Settings."))
    with transaction.atomic():
        accounts.set_password(request, player, body.password)
        return Status(201, reply | {"recovery_code": accounts.new_recovery_code(player)})


@router.post("/session", response=SignedIn)
def create_session(request: HttpRequest, body: Credentials) -> object:
    """Sign in. If you call as a guest, its games join the account."""
    player = accounts.authenticate(request, body.name, body.password)
    if body.ask_first:
        warn_of_merge(request, player)
    return let_in(request, player, caller(request))


@router.delete("/session", response={204: None}, auth=PLAYERS_ONLY)
def end_session(request: PlayerRequest) -> Status[None]:
    """Sign this browser out."""
    auth.logout(request)
    return Status(204, None)


@router.post("/recovery", response=Recovered)
def recover_account(request: HttpRequest, body: Recovery) -> object:
    """Set a new password with your recovery code, and sign in. Earlier tokens are revoked."""
    player = accounts.recover(body.name, body.code)
    guest = caller(request)  # Asked now, since the caller's own token may be about to end.
    if body.ask_first:
        warn_of_merge(request, player)
    with transaction.atomic():
        accounts.set_password(request, player, body.password)
        accounts.revoke_secrets(player)
        code = accounts.new_recovery_code(player)
    return let_in(request, player, guest) | {"recovery_code": code}


@router.post("/recovery/email", response={204: None})
def ask_for_reset_link(request: HttpRequest, body: Email) -> Status[None]:
    """Have a link for a new password sent to your confirmed address."""
    mail.send_reset_link(request, body.email)
    return Status(204, None)


@router.post("/me/password", response={204: None}, auth=PLAYERS_ONLY)
def change_password(request: PlayerRequest, body: NewPassword) -> Status[None]:
    """Change your password, which signs other browsers out."""
    accounts.confirm_password(request.auth, body.current_password)
    with transaction.atomic():
        accounts.set_password(request, request.auth, body.password)
        if body.revoke:
            accounts.revoke_secrets(request.auth)
    tell(request, _("Your password is changed, and other browsers are signed out."))
    return Status(204, None)


@router.post("/me/email", response={204: None}, auth=PLAYERS_ONLY)
def change_email(request: PlayerRequest, body: NewEmail) -> Status[None]:
    """Set your email address, or remove it with "". A confirmed one stays until the next is confirmed."""
    accounts.confirm_password(request.auth, body.current_password)
    email = mail.read_address(request, body.email)
    if not mail.set_address(request, request.auth, email):
        raise mail.unsent()
    if mail.awaiting_confirmation(request.auth):
        tell_of_link(request, email)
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
