"""The one place that names the games."""

import unicodedata
from functools import cache

from games.rules.base import OptionValue, Rules
from games.rules.errors import Unreadable, gettext_noop, quoted
from games.rules.orkenvandring import Orkenvandring
from games.rules.yukon import Yukon

# Stored with every deal. It covers dealing, moves, figures and ranking.
RULES_VERSION = 1

GAMES: dict[str, type[Yukon | Orkenvandring]] = {game.name: game for game in (Yukon, Orkenvandring)}


def read_game(typed: object) -> str:
    if isinstance(typed, str):
        name = unicodedata.normalize("NFKC", "".join(typed.split())).casefold().replace("ø", "o")
        if name in GAMES:
            return name
    raise Unreadable(
        gettext_noop("There is no game called {game}. The games are: {games}."),
        game=quoted(typed),
        games=", ".join(GAMES),
    )


def rules_for(game: object, options: object = None) -> Rules:
    """The rules for a game and options as someone typed them. Equal choices give the same object."""
    name = read_game(game)
    return _build(name, tuple(GAMES[name].read_options(options).items()))


@cache
def _build(name: str, options: tuple[tuple[str, OptionValue], ...]) -> Rules:
    return GAMES[name](dict(options))
