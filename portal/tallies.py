"""A player's figures for each game and options."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.base import Rules
from games.rules.registry import GAMES
from portal.counting import Counted


@dataclass
class Tally:
    rules: Rules
    games: int = 0
    wins: int = 0
    fastest: Counted | None = None
    shortest: Counted | None = None
    most_placed: int | None = None
    run: int = 0
    best_run: int = 0

    def add(self, game: Counted) -> None:
        """A record that is only equalled stays with the earlier game."""
        self.games += 1
        self.wins += game.is_won
        if not game.sets_records:
            return
        self.most_placed = max(self.most_placed or 0, game.placed)
        self.run = self.run + 1 if game.is_won else 0
        self.best_run = max(self.best_run, self.run)
        if game.is_won:
            if not self.fastest or game.milliseconds < self.fastest.milliseconds:
                self.fastest = game
            if not self.shortest or game.moves < self.shortest.moves:
                self.shortest = game


def tallies(games: Iterable[Counted]) -> list[Tally]:
    """In the registry's order, and within a game the most played first."""
    found: dict[tuple[object, ...], Tally] = {}
    for game in games:
        key = game.rules.name, *game.rules.options.items()
        if key not in found:
            found[key] = Tally(game.rules)
        found[key].add(game)
    order = list(GAMES)
    return sorted(found.values(), key=lambda tally: (order.index(tally.rules.name), -tally.games))
