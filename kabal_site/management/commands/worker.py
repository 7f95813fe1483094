import os
import signal
import time
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.worker import runner
from games.worker.lifeline import end_with_the_input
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
        if options["until_input_ends"]:
            end_with_the_input()
        else:
            startup.migrate()
        runner.start()
        while True:
            time.sleep(3600)  # On Windows, Ctrl-C interrupts a sleep, but no wait for a lock.
