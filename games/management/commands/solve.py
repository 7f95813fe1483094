import json
import math
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from games.cli.terminal import SlowRecordCommand
from games.rules.record import Record


def seconds(typed: str) -> float:
    value = float(typed.replace(",", "."))
    if not 0 < value < math.inf:
        raise ArgumentTypeError("must be a number above 0")
    return value


class Command(SlowRecordCommand):
    help = """\
Solve from each record's last position. No database is needed.

The verdict is winnable (with the moves), unwinnable (after an exhaustive search) or unknown.
The first run compiles the solver, which does not count against --seconds.

Exit status: 0 whatever the verdicts, 1 for an illegal move or a false claim, 2 for an unreadable file."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--seconds", type=seconds, default=10, metavar="S", help="the time for each record (%(default)s)"
        )

    def report(self, record: Record, options: dict[str, Any]) -> str:
        game = record.end()
        from games.solver import search  # Slow to load, so only once there is something to solve.

        search.warm_up(game.rules)
        verdict, moves, _ = search.solve(game, options["seconds"])
        if options["json"]:
            return json.dumps({"verdict": verdict, "moves": moves})
        return f"{verdict} in {len(moves)} moves: {' '.join(moves)}" if moves else verdict
