"""Reads settings from the environment. A bad value stops the start with the variable's name.

Messages never repeat a URL, as it may hold a password.
"""

import os
import re
import secrets
import tempfile
from email.utils import formataddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

from games.rules.errors import Refusal
from games.rules.registry import GAMES, read_game


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def data_path() -> Path:
    folder = Path(text("KABAL_DATA_DIR") or platformdirs.user_data_dir("kabal", appauthor=False))
    return folder.expanduser().absolute()


def data_dir() -> Path:
    folder = data_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"KABAL_DATA_DIR: cannot use {folder}: {error.strerror}.") from None
    return folder


def _make_key(path: Path) -> None:
    """Processes that start together take turns, so they agree on one key. It appears whole or not at all."""
    with path.with_suffix(".lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not path.exists():
            with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
                draft.write(secrets.token_urlsafe(48).encode())
                draft.flush()
                os.fsync(draft.fileno())
            Path(draft.name).replace(path)  # Windows renames no file that is open.


def secret_key(folder: Path) -> str:
    if key := text("KABAL_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    try:
        if not path.exists():
            _make_key(path)
        key = path.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"KABAL_DATA_DIR: cannot keep a key in {path}: {error.strerror}."
        ) from None
    if not key:
        raise ImproperlyConfigured(f"KABAL_DATA_DIR: {path} is empty. Remove it to get a new key.")
    return key


def url(name: str, schemes: tuple[str, ...], example: str) -> str:
    value = text(name)
    try:
        parts = urlsplit(value)
        if not value or (parts.scheme in schemes and parts.port != 0):
            return value
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} must be an address like {example}.")


def public_url() -> str:
    """The site's origin, spelled as a browser sends it."""
    example = "https://kabal.example.org"
    value = url("KABAL_URL", ("http", "https"), example)
    if not value:
        return ""
    parts = urlsplit(value.lower())
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ImproperlyConfigured(f"KABAL_URL must be a host with no path, like {example}.")
    host = parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")
    try:
        return f"{parts.scheme}://{host.encode('idna').decode()}"
    except UnicodeError:
        raise ImproperlyConfigured("KABAL_URL does not hold a valid host name.") from None


def time_zone() -> str:
    name = text("KABAL_TIME_ZONE") or "Europe/Oslo"
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"KABAL_TIME_ZONE: {name!r} is not a time zone like Europe/Oslo."
        ) from None
    return name


def games() -> list[str]:
    """Those that have dailies, in the registry's order."""
    try:
        named = {read_game(each) for each in text("KABAL_GAMES").split(",") if each.strip()}
    except Refusal as refusal:
        raise ImproperlyConfigured(f"KABAL_GAMES: {refusal.spoken(str)}") from None
    return [game for game in GAMES if game in named or not named]


def database(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@host/kabal"
    address = url("DATABASE_URL", ("postgres", "postgresql", "sqlite"), example)
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "kabal.sqlite3"}
    if address:
        config = dict(dj_database_url.parse(address))
        if config["NAME"] in ("", ":memory:"):
            raise ImproperlyConfigured(f"DATABASE_URL must name a database, like {example}.")
    if "sqlite" in config["ENGINE"]:
        # FULL syncs every commit to disk, so an acknowledged move survives a power cut.
        # On macOS that takes fullfsync too, or the commit may still be in the disk's own cache.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
        pragmas += "; PRAGMA cache_size=-16000"
        options = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": pragmas}
        return config | {"ENGINE": "kabal_site.sqlite", "OPTIONS": options, "CONN_MAX_AGE": None}
    # It has room for every thread of the lanes and sockets, or of the jobs, so that none waits for another.
    # Without a short reconnect_timeout, the pool would back off for minutes after a long outage.
    pool = {"min_size": 1, "max_size": 28, "timeout": 3, "reconnect_timeout": 3}
    # A database that falls silent must give an error, or every move would wait behind it.
    patience = {
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
    }
    return config | {
        "OPTIONS": patience | {"pool": pool} | config.get("OPTIONS", {}),
        "ENGINE": "kabal_site.postgresql",
    }


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none. `smtp` insists on STARTTLS when it has a password to protect."""
    address = url("KABAL_EMAIL_URL", ("smtp", "smtps"), "smtp://user:password@host:587")
    if not address:
        return {}
    if not public_url():
        raise ImproperlyConfigured("KABAL_EMAIL_URL needs KABAL_URL, for the links in its emails.")
    parts = urlsplit(address)
    return {
        "EMAIL_BACKEND": "kabal_site.mail.EmailBackend",
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": parts.port or (465 if parts.scheme == "smtps" else 587),
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_SSL": parts.scheme == "smtps",
        "EMAIL_USE_TLS": parts.scheme == "smtp" and bool(parts.password),
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": sender() or f"kabal@{urlsplit(public_url()).hostname}",
    }


def sender() -> str:
    """Quoted as a header needs it, since a bare comma would make two addresses of it."""
    if not (typed := text("KABAL_EMAIL_FROM")):
        return ""
    name, _, address = typed.removesuffix(">").rpartition("<")
    if "\n" in typed or not re.fullmatch(r"[\w.+'=-]+@[\w.-]+", address.strip(), re.ASCII):
        raise ImproperlyConfigured(
            "KABAL_EMAIL_FROM must be like kabal@example.org or Kabal <kabal@example.org>."
        )
    return formataddr((name.strip().strip('"'), address.strip()))


def redis_prefix(address: str) -> str:
    """Redis shares its channels among all database numbers, so each number gets names of its own."""
    parts = urlsplit(address)
    number = parse_qs(parts.query).get("db", [parts.path.strip("/") if parts.scheme != "unix" else ""])[0]
    return f"kabal{number.lstrip('0')}:"


def switch(name: str) -> bool:
    value = text(name).lower() or "on"
    if value not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} must be on or off.")
    return value == "on"


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in text(name).replace(",", " ").split()]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must be addresses or networks, like 127.0.0.1,10.0.0.0/8."
        ) from None
