"""What a connection really is, behind a proxy."""

import ipaddress

from django.conf import settings

from games.live.consumer import Scope


def is_trusted(address: str) -> bool:
    try:
        # A server that listens on `::` sees an IPv4 address with this before it.
        plain = ipaddress.ip_address(address.removeprefix("::ffff:"))
        return any(plain in network for network in settings.TRUSTED_PROXIES)
    except ValueError:
        return False


def unwrap(scope: Scope) -> None:
    """The client is the last address that is no trusted proxy. It may have made up those before."""
    if scope.get("client") and is_trusted(scope["client"][0]):
        forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
        for hop in reversed(forwarded.decode("latin-1").split(",")):
            try:
                scope["client"] = [str(ipaddress.ip_address(hop.strip())), 0]
            except ValueError:
                break
            if not is_trusted(scope["client"][0]):
                break
    if scope["path"] in (
        "/healthz",
        "/metrics",
    ):  # Probes call a process by an address that the site does not know.
        scope["headers"] = [
            *(pair for pair in scope["headers"] if pair[0] != b"host"),
            (b"host", b"localhost"),
        ]
    # This server speaks no TLS, so an https site is behind something that does, unless that says otherwise.
    if scope["type"] == "http" and settings.SECURE_SSL_REDIRECT:
        scope["scheme"] = "http" if (b"x-forwarded-proto", b"http") in scope["headers"] else "https"
