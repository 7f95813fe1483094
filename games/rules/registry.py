"""The one place that names the games."""

import unicodedata
from functools import lru_cache

from games.rules.base import Rules
from games.rules.errors import Unreadable, gettext_noop, quoted
from games.rules.freecell import FreeCell
from games.rules.klondike import Klondike
from games.rules.options import OptionValue
from games.rules.orkenvandring import Orkenvandring
from games.rules.pyramid import Pyramid
from games.rules.spider import Spider
from games.rules.yukon import Yukon

# Every list of games is in this order.
GAMES: dict[str, type[Rules]] = {
    game.name: game
    for game in (
        Yukon,
        Orkenvandring,
        Klondike,
        FreeCell,
        Spider,
        Pyramid,
    )
}


def _folded(typed: str) -> str:
    return unicodedata.normalize("NFKC", "".join(typed.split())).casefold().replace("ø", "o")


NAMES = {_folded(typed): name for name, game in GAMES.items() for typed in (name, *game.aliases)}


def read_game(typed: object) -> str:
    if isinstance(typed, str) and (name := NAMES.get(_folded(typed))):
        return name
    raise Unreadable(
        gettext_noop("There is no game called {game}. The games are: {games}."),
        game=quoted(typed),
        games=", ".join(GAMES),
    )


def rules_for(game: object, options: object = None) -> Rules:
    """The rules for a game and options as someone typed them."""
    name = read_game(game)
    return _build(name, tuple(GAMES[name].read_options(options).items()))


@lru_cache(maxsize=4096)  # An option may have a million values.
def _build(name: str, options: tuple[tuple[str, OptionValue], ...]) -> Rules:
    return GAMES[name](dict(options))
