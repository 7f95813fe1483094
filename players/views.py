from collections.abc import Callable
from functools import wraps

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from players.identity import signed_in


@require_safe
def preferences(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"sends_mail": settings.SENDS_MAIL}
    if player := signed_in(request):
        context["tokens"] = player.tokens.order_by("created_at")
        context["email_confirmed"] = EmailAddress.objects.filter(user=player, verified=True).exists()
    return render(request, "players/settings.html", context)


@require_safe
def entrance(request: HttpRequest, template: str) -> HttpResponse:
    wanted = request.GET.get("next", "")
    then = wanted if url_has_allowed_host_and_scheme(wanted, allowed_hosts=None) else "/"
    return render(request, template, {"then": then, "sends_mail": settings.SENDS_MAIL})


def sparing_guests(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """allauth signs out whoever follows someone's emailed link, and a guest could never come back."""

    @wraps(view)
    def spared(request: HttpRequest, **route: str) -> HttpResponse:
        if (player := signed_in(request)) and player.is_guest:
            request.user = AnonymousUser()
        return view(request, **route)

    return spared
