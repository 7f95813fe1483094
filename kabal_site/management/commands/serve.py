import io
import os
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connection

from games.cli import demo
from games.deals import dailies, featured
from kabal_site import startup
from kabal_site.companion import worker_running
from players import addresses


def how_others_get_in(address: str) -> str:
    if not addresses.is_local(address):
        return "Others on this network open the same address."
    if addresses.door is None:
        return "Only this computer can open it. To let others in, add --host 0.0.0.0"
    if not (found := addresses.on_the_network()):
        return "This computer is on no network. Once it is, invitations show the address for others."
    spares = "".join(f"\n  or, if that fails, {other}/" for other in found[1:3])
    return f"Others on this network open {found[0]}/{spares}"


class Command(BaseCommand):
    help = "Migrate the database, then run the whole site, background work included."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (%(default)s)"
        )
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (%(default)s)")
        parser.add_argument("--demo", action="store_true", help="add a few labelled bots to watch")
        parser.add_argument(
            "--no-worker", action="store_true", help="leave background work to `kabal worker`"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(
            sys.stdout, io.TextIOWrapper
        ):  # Its code page may lack a letter of the data folder's name.
            sys.stdout.reconfigure(errors="backslashreplace")
        with startup.bind(options["host"], options["port"]) as listener:
            startup.check_redis()
            startup.migrate()
            featured.mark()  # The site's games may have changed, and the worker takes a moment to start.
            host, port = listener.getsockname()[:2]
            address = addresses.origin({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
            addresses.door = startup.door_of(listener)

            def announce() -> None:
                self.stdout.write(f"Kabal is running at {settings.PUBLIC_URL or address}/ (Ctrl-C stops it).")
                if not settings.PUBLIC_URL:
                    self.stdout.write(how_others_get_in(address))
                self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
                if not dailies.are_ready():
                    finder = "`kabal worker` must find" if options["no_worker"] else "Finding"
                    self.stdout.write(f"{finder} today's winnable deals, which takes a minute or so.")
                self.stdout.flush()
                if options["demo"]:
                    demo.start_bots(address)
                connection.close()

            if sys.platform == "win32":
                from kabal_site import wide_select

                wide_select.install()
            from kabal_site import server  # Importing it installs an event loop, which --help has no use for.

            with nullcontext() if options["no_worker"] else worker_running():
                server.run(listener, announce)
        # A thread that is waiting for the database would keep Python from exiting.
        self.stdout.flush()
        os._exit(0)
