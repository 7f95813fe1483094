from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from players import mail
from players.identity import signed_in, tell
from players.problems import Problem


def page_of_ours(wanted: str) -> str:
    return wanted if url_has_allowed_host_and_scheme(wanted, allowed_hosts=None) else "/"


def with_scripted_forms(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A form that is sent before its script has loaded is posted to its page, which keeps a password out of
    the address. Nothing of it is read.
    """
    page = require_safe(view)

    @csrf_exempt
    @wraps(view)
    def asked_again(request: HttpRequest, **route: str) -> HttpResponse:
        if request.method != "POST":
            return page(request, **route)
        tell(request, _("The page had not finished loading. Try again."))
        return HttpResponseRedirect(request.get_full_path(), status=303)

    return asked_again


@with_scripted_forms
def preferences(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"sends_mail": settings.SENDS_MAIL}
    if player := signed_in(request):
        context["tokens"] = player.tokens.order_by("created_at")
        context["unconfirmed"] = mail.awaiting_confirmation(player)
    return render(request, "players/settings.html", context)


@with_scripted_forms
def entrance(request: HttpRequest, template: str) -> HttpResponse:
    then = page_of_ours(request.GET.get("next", ""))
    return render(request, template, {"then": then, "sends_mail": settings.SENDS_MAIL})


def staff_entrance(request: HttpRequest) -> HttpResponse:
    """Where the admin site sends anyone who is not staff. Signing in again would bring them back here."""
    player = signed_in(request)
    if player and not (player.is_guest or player.is_staff):
        raise Problem(403, "forbidden", _("That is not open to you."))
    return HttpResponseRedirect("/admin/" if player and player.is_staff else "/sign-in?next=/admin/")


def sparing_guests(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """allauth signs out whoever follows someone's emailed link, and a guest could never come back."""

    @wraps(view)
    def spared(request: HttpRequest, **route: str) -> HttpResponse:
        if (player := signed_in(request)) and player.is_guest:
            request.user = AnonymousUser()
        return view(request, **route)

    return spared
