"""The page that shows a device code, and the page that takes one. Only a POST makes, reads or spends a code.

A QR code holds it after a `#`, which browsers never send, so it reaches no log and no link preview.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from players import accounts, departures, device_codes, rates
from players.identity import sign_in, signed_in, tell
from players.models import Player
from players.problems import Problem
from players.views import page_of_ours

# Scanning a QR code opens a new tab, which must still lead back to the invitation.
THEN_COOKIE, THEN_SECONDS = "kabal_then", 30 * 60

form_page = require_http_methods(["GET", "HEAD", "POST"])


def _refused(
    request: HttpRequest, template: str, context: dict[str, object], problem: Problem
) -> HttpResponse:
    return render(request, template, context | {"refusal": problem.detail}, status=problem.status)


@never_cache
@form_page
def show_code(request: HttpRequest) -> HttpResponse:
    """An account gives its password, so a browser that was left open cannot be copied."""
    if (player := signed_in(request)) is None:
        return redirect("take_code")
    template = "players/devices/show.html"
    context: dict[str, object] = {"minutes": device_codes.MINUTES}
    if request.method == "POST":
        try:
            rates.CREATIONS.spend(player.id)
            if not player.is_guest:
                accounts.confirm_password(player, request.POST.get("current_password", ""))
        except Problem as problem:
            return _refused(request, template, context, problem)
        code = device_codes.issue(player)
        context |= {"code": code, "path": f"{reverse('take_code')}#{code}"}
    return render(request, template, context)


@never_cache
@form_page
def take_code(request: HttpRequest) -> HttpResponse:
    template = "players/devices/take.html"
    then = page_of_ours(request.GET.get("next") or request.COOKIES.get(THEN_COOKIE, ""))
    code = request.POST.get("code", "")
    context: dict[str, object] = {"then": then, "code": code}
    if request.method != "POST":
        response = render(request, template, context)
        if "next" in request.GET:
            _remember(response, request, then)
        return response
    try:
        rates.CODES.spend(rates.address_of(request))
        player, newcomer = device_codes.owner(code), signed_in(request)
        if player == newcomer:
            tell(request, _("You are already %(name)s on this device.") % {"name": player.name})
        elif request.POST.get("agreed") == _question(player, newcomer):
            _let_in(request, device_codes.spend(code, newcomer), newcomer)
        else:
            return render(request, "players/devices/agree.html", context | _consequences(player, newcomer))
    except Problem as problem:
        return _refused(request, template, context, problem)
    onward = HttpResponseRedirect(then, status=303)
    onward.delete_cookie(THEN_COOKIE, path=request.path, samesite="Lax")
    return onward


def _remember(response: HttpResponse, request: HttpRequest, then: str) -> None:
    response.set_cookie(
        THEN_COOKIE,
        iri_to_uri(then),
        max_age=THEN_SECONDS,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _question(player: Player, newcomer: Player | None) -> str:
    """An answer holds only for the two that it was asked about. Another tab may have made a guest since."""
    return f"{player.id}:{newcomer.id if newcomer else ''}"


def _consequences(player: Player, newcomer: Player | None) -> dict[str, object]:
    return {
        "player": player,
        "question": _question(player, newcomer),
        "joins": newcomer and departures.joins(newcomer, player),
        "cost": departures.cost_of_absorbing(newcomer, player),
    }


def _let_in(request: HttpRequest, player: Player, newcomer: Player | None) -> None:
    departures.absorb(newcomer, player)
    sign_in(request, player)
    request.session["came_by_code"] = True  # So even a guest is offered a way out of a borrowed device.
    tell(request, _("You are now %(name)s on this device too.") % {"name": player.name})
