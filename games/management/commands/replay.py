import json
from argparse import ArgumentParser
from typing import Any

from games.cli.terminal import RecordCommand, drawing
from games.rules.record import Record
from games.rules.registry import GAMES
from games.rules.view import open_view


class Command(RecordCommand):
    help = f"""\
Replay records, check what they claim, and draw the last position. No database is needed.

A record is a JSON file such as
  {{"format": 1, "game": "NAME", "seed": "kabal", "moves": ["t7:5-t3", "undo"]}}
where NAME is one of: {", ".join(GAMES)}.

Exit status: 0 if all hold, 1 for an illegal move or a false claim, 2 for an unreadable file."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--steps", action="store_true", help="also show the position before each entry")

    def report(self, record: Record, options: dict[str, Any]) -> str:
        games = list(record.steps()) if options["steps"] else [record.end()]
        if options["json"]:
            views = [open_view(game) for game in games]
            return json.dumps(views[-1] | ({"steps": views} if options["steps"] else {}))
        earlier = (f"{drawing(game)}\n\n{game.seq}: {record.log[game.seq]}\n" for game in games[:-1])
        return "".join(earlier) + drawing(games[-1])
