"""A whole game as one JSON object."""

from collections.abc import Sequence

from games.rules.game import Game
from games.rules.registry import RULES_VERSION
from games.rules.shuffle import commitment
from games.rules.view import figures

FORMAT = 1
CLAIMS = ("status", "placed", "moves", "redeals")


def write_record(game: Game, log: Sequence[str]) -> dict[str, object]:
    """The record of a game that was dealt from its seed and has played `log`."""
    result = figures(game)._asdict()
    return {
        "format": FORMAT,
        "rules": RULES_VERSION,
        "game": game.rules.name,
        "options": game.rules.options,
        "seed": game.seed,
        "commitment": commitment(game.seed),
        "moves": list(log),
        "result": {name: result[name] for name in CLAIMS},
    }
