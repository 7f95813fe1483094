from argparse import ArgumentParser
from itertools import islice
from typing import Any

from django.core.management.base import CommandError

from games.cli.bot import Bot, BotError
from games.cli.terminal import StandaloneCommand


class Command(StandaloneCommand):
    help = "Play on a Kabal site through its public API, marked as a bot."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", metavar="URL", help="the site, such as http://127.0.0.1:8000")
        parser.add_argument("--name", help="the bot's name (one is made up)")
        parser.add_argument("--games", type=int, help="stop after this many games (never)")
        parser.add_argument(
            "--pace", type=float, default=1.5, help="seconds a move, on average (%(default)s)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["url"].startswith(("http://", "https://")):
            raise CommandError("URL must start with http:// or https://")
        if not 0 <= options["pace"] <= 3600 or (options["games"] or 0) < 0:
            raise CommandError("--pace is from 0 to 3600, and --games is not negative")
        bot = Bot(options["url"], options["pace"])
        try:
            self.say(f"Playing as {bot.sign_up(options['name'])}.")
            games = bot.games(started=lambda attempt: self.say(f"Watch at {bot.url}/games/{attempt['id']}"))
            for attempt in islice(games, options["games"]):
                self.say("{game}: {status}, {placed} placed in {moves} moves.".format_map(attempt))
        except (BotError, ValueError) as error:
            raise CommandError(error) from None

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
