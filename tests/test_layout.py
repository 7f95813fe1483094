"""Where things may stand in the source."""

import re
from pathlib import Path

import pytest

from games.rules.registry import GAMES

ROOT = Path(__file__).parents[1]
SOURCES = [
    path.relative_to(ROOT)
    for folder in ("kabal_site", "portal", "leaderboard", "games", "players", "templates")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".js", ".css", ".html", ".svg") and "migrations" not in path.parts
]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_only_the_games_own_files_and_the_registries_name_a_game(game):
    named = re.compile("|".join(map(re.escape, (game.name, game.title, *game.aliases))), re.IGNORECASE)
    naming = {path for path in SOURCES if named.search((ROOT / path).read_text())}
    outsiders = {
        str(path) for path in naming if not any(part.startswith(tuple(GAMES)) for part in path.parts)
    }
    assert outsiders == {"games/rules/registry.py", "games/static/games/registry.js"}


def test_few_modules_lie_loose_in_games():
    assert len(list((ROOT / "games").glob("*.py"))) <= 10
