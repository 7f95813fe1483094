"""What `kabal serve` checks and prepares before it takes a request."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import call_command
from django.db import DatabaseError, connection

from players.addresses import Door

MIGRATION_LOCK = int.from_bytes(b"kabal")


def bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        takes_both = host == "::" and socket.has_dualstack_ipv6()  # Many a Wi-Fi has only IPv4.
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=takes_both)
    except (OSError, OverflowError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (")[0]
        raise ImproperlyConfigured(f"cannot listen on {host} port {port}: {cause}.") from None


def door_of(listener: socket.socket) -> Door | None:
    host, port = listener.getsockname()[:2]
    if host == "::":
        return Door(port, (6,) if listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY) else (4, 6))
    return Door(port, (4,)) if host == "0.0.0.0" else None


def check_redis() -> None:
    if settings.REDIS_URL:
        try:
            with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=3) as client:
                client.ping()
        except (redis.RedisError, ValueError) as error:
            raise ImproperlyConfigured(f"REDIS_URL: cannot reach Redis: {error}") from None


@contextmanager
def only_migrator() -> Iterator[None]:
    """Servers that start together take turns, so the first migrates and the rest find nothing to do."""
    if connection.vendor == "sqlite":
        with (settings.DATA_DIR / "migrate.lock").open("ab") as lock_file:
            locks.lock(lock_file, locks.LOCK_EX)
            yield
        return
    import psycopg

    try:
        # Its own connection, since the pool hides why a database cannot be reached.
        holder = psycopg.connect(**connection.get_connection_params())
    except psycopg.Error as error:
        raise DatabaseError(error) from None
    with holder:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield


def migrate() -> None:
    try:
        with only_migrator():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except (DatabaseError, OSError) as error:
        place = "DATABASE_URL" if connection.vendor != "sqlite" else connection.settings_dict["NAME"]
        cause = " ".join(str(error).splitlines()[0].split())
        raise ImproperlyConfigured(f"{place}: cannot use the database: {cause}") from None
