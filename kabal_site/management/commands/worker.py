import os
import signal
import sys
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.worker import runner
from kabal_site import startup


class Command(BaseCommand):
    help = "Do the site's background work. `kabal serve` starts one of these itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--until-input-ends", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        # Jobs keep their state in the database, so there is nothing to finish first.
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda *_: os._exit(0))
        if not options["until_input_ends"]:
            startup.migrate()
        runner.start()
        if options["until_input_ends"]:
            sys.stdin.read()
            os._exit(0)
        threading.Event().wait()
