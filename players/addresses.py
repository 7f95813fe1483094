"""The address by which others reach the site. Every app hands out links, so this lives in the lowest one.

The machine's addresses are read from its list of network adapters, so nothing is sent to find them.
"""

import re
import socket
import time
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple, Protocol
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.utils.translation import gettext as _

SECONDS_KEPT = 3
# Adapters that lead only to containers and virtual machines, and those of a VPN, as each system names them.
INWARD = re.compile(
    r"^(docker|br-[0-9a-f]{12}|veth(?!ernet)|virbr|lx[cd]br|podman|cni|vmnet|vboxnet|awdl|llw)"
    r"|virtualbox|vmware|\((wsl|default switch)",
    re.IGNORECASE,
)
TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|zt|ipsec)|vpn|tailscale|wireguard|zerotier", re.IGNORECASE)


class Asker(Protocol):
    """A request, or a page that is rendered without one."""

    def build_absolute_uri(self, location: str, /) -> str: ...


class Door(NamedTuple):
    """Where a server listens on every network that the machine has."""

    port: int
    ip_versions: tuple[int, ...]


# `kabal serve` sets it, if it was told to let other machines in.
door: Door | None = None


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_local(link: str) -> bool:
    """Whether it opens only on the machine that made it."""
    host = (urlsplit(link).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


@lru_cache(maxsize=1)
def _own_addresses(_moment: float) -> list[IPv4Address | IPv6Address]:
    try:
        adapters, states = psutil.net_if_addrs(), psutil.net_if_stats()
    except OSError:
        return []
    found = [
        (name, ip_address(each.address))
        for name, held in adapters.items()
        if (name not in states or states[name].isup) and not INWARD.search(name)
        for each in held
        if each.family in (socket.AF_INET, socket.AF_INET6)
    ]
    # An address that ends in 1 is mostly that of a network which the machine has made itself.
    found.sort(key=lambda pair: (bool(TUNNEL.search(pair[0])), pair[1].version, pair[1].packed[-1] == 1))
    return [address for _name, address in found if not (address.is_loopback or address.is_link_local)]


def on_the_network() -> list[str]:
    """The origins that other machines can use just now, with the likeliest first."""
    if door is None:
        return []
    own = _own_addresses(time.monotonic() // SECONDS_KEPT)
    return [origin(str(address), door.port) for address in own if address.version in door.ip_versions]


def for_others(asker: Asker) -> str:
    """The origin for links that leave the site."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    asked = asker.build_absolute_uri("/").removesuffix("/")
    return next(iter(on_the_network()), asked) if is_local(asked) else asked


def warning(asker: Asker) -> str:
    """What to do, if those links would open for nobody else. Otherwise empty."""
    if not is_local(for_others(asker)):
        return ""
    if settings.PUBLIC_URL:
        advice = _("To let others in, set KABAL_URL to an address that they can reach.")
    elif door:
        advice = _("Connect it to the same network as the others, and load this page again.")
    else:
        advice = _("To let others in, start Kabal again with “--host 0.0.0.0” after the command.")
    return " ".join((_("This link opens only on this computer."), advice))
