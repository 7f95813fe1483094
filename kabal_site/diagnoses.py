"""Faults of a proxy that players meet and a host would never see. The log says what to set."""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from players.problems import Problem

logger = logging.getLogger(__name__)
told: set[str] = set()


def tell_once(advice: str) -> None:
    if advice not in told:
        told.add(advice)
        logger.warning(advice)


def check_origin(request: HttpRequest) -> None:
    """For a request that was refused. A browser on a page of ours must know the site as we do."""
    origin, host = request.headers.get("Origin"), request.get_host()
    is_ours = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if is_ours and origin not in (None, settings.PUBLIC_URL, f"{request.scheme}://{host}"):
        cause = "ends TLS" if origin == f"https://{host}" else "does not pass the Host header on"
        tell_once(
            "A browser was refused, as it knows this site by another address than Kabal does. It looks as "
            f"if a proxy {cause}. Set KABAL_URL to the address that players use."
        )


def socket_without_upgrade(request: HttpRequest) -> HttpResponse:
    if "Sec-WebSocket-Key" in request.headers:
        tell_once(
            "A WebSocket arrived as a plain request, so a proxy does not pass the Upgrade and Connection "
            "headers on. Browsers fall back to HTTP, which is slower. See deploy/proxy.conf."
        )
    raise Problem(426, "upgrade_required", _("This address takes only a WebSocket."))
