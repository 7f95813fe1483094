import json
from argparse import ArgumentParser
from typing import Any

from games.cli.terminal import SlowRecordCommand
from games.robots.levels import Level
from games.rules.record import Record


class Command(SlowRecordCommand):
    help = """\
Let a robot play on from each record's last position. No database is needed.

It sees only what a player would, never undoes a move, and plays the same on every run and machine.

Exit status: 0 whether it wins or not, 1 for an illegal move or a false claim, 2 for an unreadable file."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        levels = [level.value for level in Level]
        parser.add_argument(
            "--level", type=str.lower, choices=levels, default=levels[-1], help="(%(default)s)"
        )

    def report(self, record: Record, options: dict[str, Any]) -> str:
        game, moves = record.end(), []
        from games.robots.playing import autoplay  # Slow to load, so only once there is something to play.

        for move, reached in autoplay(record.start, Level(options["level"]), record.log):
            moves.append(move)
            game = reached
        status = "won" if game.is_won else "lost"
        if options["json"]:
            return json.dumps({"status": status, "placed": game.placed, "moves": moves})
        played = " ".join(moves) or "it had nothing to add"
        return f"{status}, with {game.placed} of {game.rules.goal} placed: {played}"
